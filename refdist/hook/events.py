"""The MkDocs hook. It has a folder to itself because MkDocs puts that folder on the import path."""

import re
from datetime import datetime
from pathlib import Path

from jinja2 import TemplateError
from mkdocs.config.config_options import ExtraScriptValue
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.structure.files import File, Files

from refdist.base.clock import current_time
from refdist.base.problems import RefdistError
from refdist.build.policy import with_policy
from refdist.build.search_index import index_generated_pages
from refdist.build.site_folder import write_file_list
from refdist.build.watching import watch_through_absence
from refdist.project import BUILT_IN_FOLDER, Project
from refdist.project.settings import Settings
from refdist.render import Rendered, Site, render
from refdist.render.web import WEB_FOLDER, Web

# A mkdocs.yml kept from version 0.1 lists these.
MOVED_ASSET = re.compile(r"assets/(js/site\.js|css/(theme|references|plots|comparison)\.css)")

_rendered: Rendered
_serving = False


def on_startup(command: str, **_: object) -> None:
    global _serving
    _serving = command == "serve"


def on_config(config: MkDocsConfig) -> None:
    """All that can fail happens here, before MkDocs erases the previous site."""
    global _rendered
    config_folder = Path(config.config_file_path).parent
    try:
        now = current_time()
        project = Project(config_folder, Settings.parse(config.extra.get("refdist")))
        _watch(config, project, config_folder / "templates")
        _rendered = render(project.library(now), _site(config, project, now))
    except RefdistError as error:
        raise PluginError(str(error)) from None
    except TemplateError as error:
        raise PluginError(f"A template cannot be rendered: {error!r}") from error

    config.nav = _rendered.nav or None
    _link_assets(config, _rendered.web)


def on_files(files: Files, config: MkDocsConfig) -> None:
    for path, content in _rendered.files.items():
        if written := files.get_file_from_path(path):
            written.content_string = content
        else:
            files.append(File.generated(config, path, content=content.encode()))


def on_post_page(output: str, **_: object) -> str:
    return with_policy(output, live_reload=_serving)


def on_post_template(output: str, template_name: str, **_: object) -> str:
    return on_post_page(output) if template_name.endswith(".html") else output


def on_post_build(config: MkDocsConfig) -> None:
    index_generated_pages(Path(config.site_dir), _rendered.search)
    write_file_list(Path(config.site_dir))


def on_serve(server: LiveReloadServer, **_: object) -> None:
    watch_through_absence(server)


def _site(config: MkDocsConfig, project: Project, now: datetime) -> Site:
    if not config.use_directory_urls:
        raise RefdistError("refdist's addresses end in a slash. Leave use_directory_urls on.")
    return Site(
        templates=Path(config.config_file_path).parent / "templates",
        now=now,
        applicability_months=project.settings.applicability_months,
        url=config.site_url,
        repo_url=config.repo_url,
        docs=Path(config.docs_dir),
        nav=config.nav or (),
    )


def _link_assets(config: MkDocsConfig, web: Web) -> None:
    """Ours come first, so that an owner's own can override them."""
    script = ExtraScriptValue(web.script)
    script.type = "module"
    config.extra_css = [*web.styles, *(path for path in config.extra_css if not MOVED_ASSET.fullmatch(path))]
    own_scripts = (each for each in config.extra_javascript if not MOVED_ASSET.fullmatch(str(each)))
    config.extra_javascript = [script, *own_scripts]


def _watch(config: MkDocsConfig, project: Project, templates: Path) -> None:
    if _serving:
        watched = (BUILT_IN_FOLDER, WEB_FOLDER, templates, project.store.folder, *project.listed_files)
        config.watch += [str(path) for path in watched]
