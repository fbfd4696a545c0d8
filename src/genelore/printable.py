"""Users' text on its way to a terminal or into XML, where a control character would act or break."""


def printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))
