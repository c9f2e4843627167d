"""Someone who answers the questions of `gamenight init`."""


class Operator:
    def __init__(self, *answers):
        self._answers = list(answers)
        self.heard = ""

    def tell(self, words):
        self.heard += f"{words}\n"

    def ask(self, question, *, default=None, secret=False):
        self.tell(question)
        return self._answers.pop(0).strip() or default or ""
