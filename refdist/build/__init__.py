"""Turns rendered files into a site on disk, through MkDocs."""
