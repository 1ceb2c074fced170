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
from refdist.library import Library
from refdist.project import BUILT_IN_FOLDER, Project
from refdist.project.settings import Settings
from refdist.render import Site, metric_navigation, render
from refdist.render.manual import with_agent_tables
from refdist.render.search import SearchText, search_texts
from refdist.render.web import WEB_FOLDER, Web

METRIC_INDEX = "metrics/index.md"
# A mkdocs.yml kept from version 0.1 lists these.
MOVED_ASSET = re.compile(r"assets/(js/site\.js|css/(theme|references|plots|comparison)\.css)")
# Files in docs/ that take the place of a generated one.
OWNERS_FILES = {"index.md": "index.md", "README.md": "index.md", "feed.xml": "feed.xml"}

_generated: dict[str, str] = {}
_search_texts: dict[str, SearchText] = {}
_serving = False


def on_startup(command: str, **_: object) -> None:
    global _serving
    _serving = command == "serve"


def on_config(config: MkDocsConfig) -> None:
    """All that can fail happens here, before MkDocs erases the previous site."""
    config_folder = Path(config.config_file_path).parent
    try:
        now = current_time()
        project = Project(config_folder, Settings.parse(config.extra.get("refdist")))
        _watch(config, project, config_folder / "templates")
        library = project.library(now)
        _render(config, project, library, now)
    except RefdistError as error:
        raise PluginError(str(error)) from None
    except TemplateError as error:
        raise PluginError(f"A template cannot be rendered: {error!r}") from error

    for section in config.nav or ():
        for children in section.values() if isinstance(section, dict) else ():
            if isinstance(children, list) and METRIC_INDEX in children:
                children += metric_navigation(library)


def on_files(files: Files, config: MkDocsConfig) -> None:
    for path, content in _generated.items():
        files.append(File.generated(config, path, content=content.encode()))


def on_page_markdown(markdown: str, **_: object) -> str:
    return with_agent_tables(markdown)


def on_post_page(output: str, **_: object) -> str:
    return with_policy(output, live_reload=_serving)


def on_post_template(output: str, template_name: str, **_: object) -> str:
    return on_post_page(output) if template_name.endswith(".html") else output


def on_post_build(config: MkDocsConfig) -> None:
    index_generated_pages(Path(config.site_dir), _generated, _search_texts)
    write_file_list(Path(config.site_dir))


def on_serve(server: LiveReloadServer, **_: object) -> None:
    watch_through_absence(server)


def _render(config: MkDocsConfig, project: Project, library: Library, now: datetime) -> None:
    global _generated, _search_texts
    if not config.use_directory_urls:
        raise RefdistError("refdist's addresses end in a slash. Leave use_directory_urls on.")
    site = Site(
        templates=Path(config.config_file_path).parent / "templates",
        now=now,
        applicability_months=project.settings.applicability_months,
        url=config.site_url,
        repo_url=config.repo_url,
    )
    rendered = render(library, site)
    _search_texts = search_texts(library)
    docs = Path(config.docs_dir)
    replaced = {path for own, path in OWNERS_FILES.items() if (docs / own).exists()}
    _generated = {path: content for path, content in rendered.files.items() if path not in replaced}
    _link_assets(config, rendered.web)
    for path in _generated:
        # MkDocs would let one silently replace the other.
        for twin in {path, path.replace("/index.md", ".md")}:
            if (docs / twin).exists():
                raise RefdistError(f"docs/{twin} has the address of a generated page. Rename it.")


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
