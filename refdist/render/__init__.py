"""Turns a library into all that a site generator needs. Nothing here knows MkDocs or the time, or writes."""

from typing import TYPE_CHECKING

from refdist.base.late_names import late_names

if TYPE_CHECKING:
    from refdist.render.environment import Site
    from refdist.render.navigation import metric_navigation
    from refdist.render.rendering import Rendered, render
else:
    __getattr__ = late_names(
        __name__, {"environment": "Site", "navigation": "metric_navigation", "rendering": "Rendered render"}
    )

__all__ = ["Rendered", "Site", "metric_navigation", "render"]
