"""The content security policy that keeps every request on the site's own origin."""

import re
from base64 import b64encode
from hashlib import sha256

INLINE_SCRIPT = re.compile(r"<script>(.*?)</script>", re.DOTALL)
CHARSET = '<meta charset="utf-8">'


def with_policy(page: str, *, live_reload: bool = False) -> str:
    """The live-reload script is added after the build, so under `serve` it cannot be hashed."""
    hashes = (b64encode(sha256(script.encode()).digest()).decode() for script in INLINE_SCRIPT.findall(page))
    inline = "'unsafe-inline'" if live_reload else " ".join(f"'sha256-{digest}'" for digest in hashes)
    # Workers inherit the policy by starting from a blob. Their imports, and the theme's search, need 'self'.
    policy = (
        f"default-src 'none'; script-src 'self' {inline}; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; worker-src 'self' blob:; base-uri 'none'; form-action 'none'"
    )
    before, charset, after = page.partition(CHARSET)
    if not charset:
        raise ValueError(f"the page has no {CHARSET} to put the content security policy after")
    return f'{before}{charset}<meta http-equiv="Content-Security-Policy" content="{policy}">{after}'
