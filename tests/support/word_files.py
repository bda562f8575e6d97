"""Made-up Word files, from the XML of their parts."""

import io
import zipfile

NAMESPACES = " ".join(
    f'xmlns:{prefix}="http://schemas.openxmlformats.org/{path}"'
    for prefix, path in {
        "w": "wordprocessingml/2006/main",
        "r": "officeDocument/2006/relationships",
        "a": "drawingml/2006/main",
        "wp": "drawingml/2006/wordprocessingDrawing",
        "mc": "markup-compatibility/2006",
    }.items()
)
# Word names a style in English and gives it an id in its own language.
HEADINGS = "".join(
    f'<w:style w:styleId="Ttulo{level}"><w:name w:val="heading {level}"/></w:style>' for level in (1, 2, 3)
)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def heading(text, level=1, properties=""):
    return paragraph(text, f'<w:pStyle w:val="Ttulo{level}"/>{properties}')


def in_list(list_id, depth=0):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'


def list_of(list_id, *levels):
    """Each level is its format and its label."""
    written = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{label}"/></w:lvl>'
        for depth, (kind, label) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="{list_id}">{written}</w:abstractNum>'
        f'<w:num w:numId="{list_id}"><w:abstractNumId w:val="{list_id}"/></w:num>'
    )


def docx(*body, styles="", numbering="", footnotes="", image=b"", prologue=""):
    targets = {kind: f"{kind}.xml" for kind in ("styles", "numbering", "footnotes")} | {"image": "media/image1.png"}
    links = "".join(f'<Relationship Id="{kind}" Type="x/{kind}" Target="{part}"/>' for kind, part in targets.items())
    parts = {
        "document.xml": f"{prologue}<w:document {NAMESPACES}><w:body>{''.join(body)}</w:body></w:document>",
        "styles.xml": f"<w:styles {NAMESPACES}>{HEADINGS}{styles}</w:styles>",
        "numbering.xml": f"<w:numbering {NAMESPACES}>{numbering}</w:numbering>",
        "footnotes.xml": f"<w:footnotes {NAMESPACES}>{footnotes}</w:footnotes>",
        "_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
        "media/image1.png": image,
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(f"word/{name}", content)
    return file.getvalue()
