"""PDFs that need more than lines of text: shapes, pictures and tags."""

import io
import re

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from judge.library.markup import to_plain


def drawn(*pages):
    """Each page is a function that draws on a canvas."""
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True)
    for draw in pages:
        canvas.setFont("Helvetica", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def picture(colour="navy", size=(120, 80)):
    return Image.new("RGB", size, colour)


def tagged(content, elements):
    """One page. `content` is a list of (x, y, text), and `elements` of (type, indexes into it or further elements)."""
    stream = "\n".join(
        f"/Span <</MCID {index}>> BDC BT /F 10 Tf {x} {y} Td ({text}) Tj ET EMC"
        for index, (x, y, text) in enumerate(content)
    )
    objects = {
        1: "<</Type/Catalog/Pages 2 0 R/MarkInfo<</Marked true>>/StructTreeRoot 5 0 R>>",
        2: "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        3: "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/StructParents 0"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        4: f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        5: "",
    }
    owners = {}

    def add(element, parent):
        if isinstance(element, int):
            owners[element] = f"{parent} 0 R"
            return str(element)
        number = len(objects) + 1
        objects[number] = ""
        children = " ".join(add(child, number) for child in element[1])
        objects[number] = f"<</Type/StructElem/S/{element[0]}/P {parent} 0 R/Pg 3 0 R/K[{children}]>>"
        return f"{number} 0 R"

    root = add(("Document", elements), 5)
    objects[5] = (
        f"<</Type/StructTreeRoot/K[{root}]/ParentTree<</Nums[0[{' '.join(map(owners.get, sorted(owners)))}]]>>>>"
    )
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in objects.items())
    return f"%PDF-1.7\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode("latin-1")


def text_of(manuscript):
    return " ".join(filter(None, (to_plain(section.text) for section in manuscript.sections)))


def titled(manuscript):
    """Each passage's text under its title, without the pictures."""
    return {one.title: re.sub(r"\s*!\[\]\(.*?\)", "", one.text) for one in manuscript.sections if one.text}


def doubts(manuscript):
    return dict(manuscript.originals.doubts)


def illustrated(colour="blue", hidden=""):
    """Two pages, printed as 11 and 12. The second has an icon in a sentence, and a picture."""

    def page(title, text, number):
        def draw(canvas):
            canvas.drawString(50, 730, text)
            canvas.drawString(290, 30, number)
            if title == "Niebla":
                canvas.drawImage(ImageReader(picture("green", (40, 40))), 96, 728, 10, 10)
                canvas.drawString(110, 730, "para verla.")
                canvas.drawImage(ImageReader(picture(colour)), 50, 580, 180, 120)
                canvas.drawString(50, 400, hidden, mode=3)
            canvas.setFont("Helvetica-Bold", 14)
            canvas.drawString(50, 750, title, mode=0)

        return draw

    return drawn(page("Puerto", "Cada faro guía a un solo barco.", "11"), page("Niebla", "Paga dos", "12"))
