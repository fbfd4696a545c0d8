"""Ask each web address in the given files whether it still answers with data. Bodies are not downloaded."""

import argparse
import re
import sys
from pathlib import Path

from genelore.sources.web import DownloadError, open_url, retried

ADDRESS = re.compile(r"https?://[^\s\"'#]+")


@retried
def ask(address: str) -> None:
    with open_url(address) as response:
        if response.headers.get("Content-Type", "").startswith("text/html"):
            raise DownloadError("the server sent a web page, not a data file.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    texts = [file.read_text(encoding="utf-8") for file in parser.parse_args().files]
    # An address with a ${KEY} needs a licence.
    addresses = sorted({address for text in texts for address in ADDRESS.findall(text) if "$" not in address})
    failures = 0
    for address in addresses:
        try:
            ask(address)
        except DownloadError as error:
            failures += 1
            print(f"{address}: {error}", flush=True)
    print(f"{len(addresses) - failures} of {len(addresses)} addresses answer.")
    return 1 if failures or not addresses else 0


if __name__ == "__main__":
    sys.exit(main())
