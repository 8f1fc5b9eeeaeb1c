#!/usr/bin/env python3
"""forward_acl.py LIST FOLDER: writes each header that LIST names into FOLDER, as one that includes <weft/acl.hpp>."""
import sys
from pathlib import Path

listing, root = map(Path, sys.argv[1:])
for line in listing.read_text(encoding="utf-8").splitlines():
    if line.endswith("/"):
        folder = root / line
        folder.mkdir(parents=True, exist_ok=True)
    elif not line.startswith("#"):
        for name in line.split():
            header = folder / f"{name}.h"
            # Writing it again would rebuild whatever includes it.
            if not header.exists():
                header.write_text("#pragma once\n\n#include <weft/acl.hpp>\n", encoding="utf-8")
