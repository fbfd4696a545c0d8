"""Disease studies."""


def disease_results():
    return []
