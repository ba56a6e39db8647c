"""`python -m sdslib` is the `sds` command."""

import sys

from sdslib.cli import main

if __name__ == "__main__":
    sys.exit(main())
