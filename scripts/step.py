"""Run a `sentilex` command on the project's data, wherever SENTILEX_DATA has put it.

python -m scripts.step index assets/downloads/cotterell/algerian.txt -o output/hits.db
"""

import sys

from spacy_sentilex import cli
from spacy_sentilex.errors import SentilexError

from .assets import Assets

if __name__ == "__main__":
    try:
        sys.argv[1:] = map(Assets().locate, sys.argv[1:])
    except SentilexError as error:
        sys.exit(f"error: {error}")
    cli.main()
