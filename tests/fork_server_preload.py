"""Imported once by the fork server, to do the work that is the same in every build. It must not open a database.

The patches to dbt change no result: they cache pure functions and skip events that no logger would write. The `demo`
fixture runs the unpatched `dbt` command.
"""

import gc
import pkgutil
from importlib import import_module
from tempfile import TemporaryDirectory

from dbt.cli.main import dbtRunner
from dbt_common.clients.jinja import MacroFuzzEnvironment, MacroFuzzTemplate, NativeSandboxTemplate, template_cache
from dbt_common.dataclass_schema import dbtClassMixin
from dbt_common.events.base_types import BaseEvent, DebugLevel, EventLevel
from dbt_common.events.event_manager import EventManager
from dbt_common.tests import enable_test_caching
from harness import PROJECT

import regulars
from regulars.clv.renewal import get_buyer_types
from regulars.sentiment.lexicon import is_english


def import_libraries():
    modules = pkgutil.walk_packages(regulars.__path__, "regulars.")
    for name in ["dbt.task.build", *(module.name for module in modules if not module.name.endswith("__main__"))]:
        import_module(name)
    is_english("Dieser Aufruf lädt das Sprachmodell einmal für alle Prozesse.")  # loads the cached language model
    get_buyer_types()


def cache_compiled_templates():
    """Compile each Jinja source once. dbt compiles a model's source when it parses it and again when it runs it."""
    compile_template, cache = MacroFuzzEnvironment.compile, {}

    def compile_cached(environment, source):
        key = type(environment), source
        if key not in cache:
            cache[key] = compile_template(environment, source)
        return cache[key]

    MacroFuzzEnvironment.compile = compile_cached
    # Chain the context, as dbt's text templates do. A copy of it instantiates every macro.
    NativeSandboxTemplate.new_context = MacroFuzzTemplate.new_context


def cache_validations():
    """Validate each value against a JSON schema once. Most nodes have the same config."""
    validate, valid_keys = dbtClassMixin.validate.__func__, set()

    def validate_cached(contract_class, data):
        key = contract_class, repr(data)
        if key not in valid_keys:
            validate(contract_class, data)
            valid_keys.add(key)

    dbtClassMixin.validate = classmethod(validate_cached)


def discard_debug_events():
    """dbt converts every debug event to protobuf twice, even if no logger accepts that level."""
    fire_event = EventManager.fire_event

    def initialize_lazily(event, **fields):
        event.__dict__["fields"] = fields

    def fire_unless_debug(manager, event, level=None, *arguments, **options):
        if (level or event.level_tag()) != EventLevel.DEBUG:
            if "fields" in event.__dict__:
                BaseEvent.__init__(event, **event.__dict__["fields"])
            fire_event(manager, event, level, *arguments, **options)

    DebugLevel.__init__ = initialize_lazily
    EventManager.fire_event = fire_unless_debug


def fill_caches():
    """Parse the project, which fills the template caches and generates dbt's JSON schemas and serializers."""
    with TemporaryDirectory() as directory:
        paths = {"project-dir": PROJECT, "profiles-dir": PROJECT, "target-path": directory, "log-path": directory}
        # The static parser starts a thread pool, for which a forked process would wait forever.
        options = ["--no-static-parser", "--log-level=none", *(f"--{key}={path}" for key, path in paths.items())]
        parsed = dbtRunner().invoke(["parse", *options])
    # A parse error is reported by each build.
    for macro in parsed.result.macros.values() if parsed.success else []:
        template_cache.get_node_template(macro)


gc.set_threshold(100_000)
enable_test_caching()
import_libraries()
cache_compiled_templates()
cache_validations()
discard_debug_events()
fill_caches()
gc.collect()
gc.freeze()
