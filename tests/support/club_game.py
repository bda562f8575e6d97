"""A club's game in a folder that a test can edit."""

from judge.club_games.files import read_path, zipped
from judge.club_games.starting import write_starter


class GameFolder:
    def __init__(self, root, slug="torre", lang="es"):
        self.root, self.inside = root, root / lang / slug
        write_starter(root, slug, lang)

    def __fspath__(self):
        return str(self.root)

    def read(self, file):
        return (self.inside / file).read_text(encoding="utf-8")

    def write(self, file, text):
        (self.inside / file).parent.mkdir(parents=True, exist_ok=True)
        (self.inside / file).write_text(text, encoding="utf-8")

    def replace(self, file, old, new):
        assert old in self.read(file)
        self.write(file, self.read(file).replace(old, new))

    def append(self, file, text):
        self.write(file, f"{self.read(file)}\n{text}\n")

    def say(self, messages):
        self.append("messages.po", "\n".join(f'msgid "{key}"\nmsgstr "{text}"\n' for key, text in messages.items()))

    def zipped(self):
        return zipped(read_path(self.root))

    def dispute(self):
        """Whether a storm stops the smuggler becomes a disputed reading."""
        self.append("facts.toml", 'strict = { default = true, cites = ["torre/turn/storm"] }')
        self.replace("questions/light.toml", '"smuggler"]', '"smuggler", "strict"]')
        self.replace("questions/light.toml", "{ storm = true,", "{ strict = true, storm = true,")
        self.append("cases/light.toml", 'alternatives = { "strict=no" = "allowed" }')
        self.say({"fact.strict.label": "Lectura estricta", "fact.strict.question": "¿Se lee al pie de la letra?"})
