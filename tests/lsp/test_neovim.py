"""Neovim as the client, set up as the manual says."""

import json
import os
import re

from harness import HERE, MORF, ROOT, ScriptTest


class Neovim(ScriptTest):
    def test_a_session(self) -> None:
        manual = (ROOT / "docs/editors/README.md").read_text(encoding="utf-8")
        self.write("init.lua", re.findall(r"```lua\n(.*?)```", manual, re.DOTALL)[0])
        self.write("my parts.morf", "/* é😀 */ const side $(2 * 3)\n")
        self.write("main.morf", 'include "my parts.morf"\r\nobj "é😀" empty { x $sid }\r\n')
        homes = {f"XDG_{kind}_HOME": str(self.folder) for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
        self.command(
            *("nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua"),
            *("-S", HERE.parent / "lsp/session.lua"),
            env=os.environ | homes | {"PATH": f"{MORF.parent}:{os.environ['PATH']}"},
        )
        self.assertEqual(
            {
                "fault": "$sid",
                "hover": "```morf\nconst side $(2 * 3)\n$side = 6\n```",
                "outline": "é😀",
                "completion": "$side",
                "definition": ["my parts.morf", "side"],
            },
            json.loads((self.folder / "seen.json").read_text(encoding="utf-8")),
        )
