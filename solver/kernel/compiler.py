"""The one module that knows about Numba.

Numba's usual ways take several times as long to compile the kernel, and to load it again. So this
drives its compiler directly, through names that are private to Numba.
"""

import copy
import functools
import logging
import operator
import pickle
import sys
from collections.abc import Callable, Iterable
from typing import Any

import llvmlite
import numba

if not (0, 62) <= numba.version_info.short < (0, 69):  # As in pyproject.toml.
    raise ImportError(f"this is version {numba.__version__}, and midship needs 0.62 to 0.68")

from numba import extending, types
from numba.core import cgutils, serialize
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult, Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from solver.kernel import cache, evaluation, exhaustive, layered, tree, trim
from solver.kernel.board import new_board
from solver.kernel.casual.dealer import play_out
from solver.kernel.casual.habits import Tips
from solver.kernel.support import INLINED

log = logging.getLogger(__name__)

# Without reference counting (`_nrt`), passing buffers around costs nothing.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# The kernel has no closures, no arithmetic on whole arrays, and no variables to free.
_IDLE_PASSES = ("inline_closure_likes", "nopython_rewrites", "ir_legalization")
_CONFIG: Any = numba.config

_Functions = tuple[Callable[..., Any], ...]


def _changeable() -> object:
    """The files and Numba's switches, which can change between the times when each is read.

    Code made from a mix of old and new must not be cached under the name of either.
    """
    _CONFIG.reload_config()  # As compiling would.
    # Its other settings are paths and the like. The number of threads varies from job to job.
    switches = {name: value for name, value in vars(_CONFIG).items() if isinstance(value, int)}
    return cache.hash_sources(), [each for each in switches.items() if "THREAD" not in each[0]]


_AT_IMPORT = _changeable()


def compile_part(part: str, takes: str, functions: _Functions) -> _Functions:
    if _CONFIG.DISABLE_JIT:
        return functions
    return tuple(each.entry_point for each in _load(part, takes, functions))


def _sample_arguments() -> dict[Callable[..., Any], tuple[object, ...]]:
    """For each entry point, arguments of the types that it is compiled for."""
    board, nodes = new_board(1), tree.new_tree(1)
    state, evaluator = board.state, evaluation.new_evaluator(evaluation.NOTHING)
    traversal = exhaustive.Traversal(state, state, board.trail, board.trail, state)
    plan = layered.Plan(*(0 for _ in layered.Plan._fields))
    return {
        evaluation.prepare: (board, evaluator),
        layered.search: (board, nodes, evaluator, plan, 0),
        tree.trace_best: (board, nodes),
        exhaustive.exhaust: (board, traversal, exhaustive.Reductions(), 0),
        exhaustive.move_into: (traversal, traversal),
        trim.trim: (trim.new_trimmer(1, board.accepts), 0, 0),
        play_out: (board, board, Tips(), 0),
    }


@functools.cache  # The machine code points into these results, so they must stay alive.
def _load(part: str, takes: str, functions: _Functions) -> list[Any]:
    """Load the compiled code, compiling it first if the cache is missing or damaged."""
    with global_compiler_lock:
        target = cpu_target.target_context
        versions = sys.version, numba.__version__, llvmlite.__version__
        processor = target.codegen().magic_tuple()
        name = cache.name_for(part, versions, processor, _AT_IMPORT, _changeable())
        if code := cache.read(name):
            return [CompileResult._rebuild(target, *each) for each in pickle.loads(code)]

        log.warning("Compiling the %s. This happens once, and takes %s.", part, takes)
        teach_numba()
        samples = _sample_arguments()
        results = [
            _compile(function, map(_type_of, samples[function]), _EntryLibrary, nogil=True)
            for function in functions
        ]
        cache.write(name, serialize.dumps([each._reduce() for each in results]))
        return results


def _compile(
    function: Callable[..., Any], arguments: Iterable[Any], kind: type, **options: bool
) -> Any:
    typing, target = _contexts()
    flags = cpu_target.options.parse_as_flags(Flags(), OPTIONS | options | {"nopython": True})
    flags.no_compile = kind is _HelperLibrary
    library = kind(target.codegen(), function.__name__)
    library.enable_object_caching()
    return compile_extra(
        typing, target, function, tuple(arguments), None, flags, {}, library, _Pipeline
    )


@functools.cache
def _contexts() -> tuple[Any, Any]:
    """Numba's own, but remembering the type of a call. It tries dozens of rules for every `+`."""
    usual = cpu_target.typing_context
    remembered = functools.cache(
        lambda callee, given, named: usual.resolve_function_type(callee, given, dict(named))
    )
    typing = copy.copy(usual)
    typing.resolve_function_type = lambda callee, given, named: remembered(
        callee, tuple(given), tuple(dict(named).items())
    )
    return typing, cpu_target.target_context.subtarget(typing_context=typing)


class _Pipeline(Compiler):
    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].name() not in _IDLE_PASSES]
        return [pipeline]


class _Library(JITCodeLibrary):
    """The LLVM code of one function."""

    def _optimize_functions(self, module: Any) -> None:
        """Numba would also set up these passes for each function that is merely declared."""
        for function in module.functions:
            if not function.is_declaration:
                builder = self.codegen._pass_builder()
                builder.getFunctionPassManager().run(function, builder)


class _HelperLibrary(_Library):
    """A helper is only ever inlined, so it needs no machine code, and is optimised there."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _EntryLibrary(_Library):
    def add_ir_module(self, module: Any) -> None:
        """The wrapper that unpacks Python's arguments is long, and is not worth optimising."""
        for function in module.functions:
            if module.name == "wrapper" and not function.is_declaration:
                function.attributes.add("noinline")
                function.attributes.add("optnone")
        super().add_ir_module(module)

    def _optimize_final_module(self) -> None:
        """Once, where Numba makes two rounds for the sake of its reference counts."""
        # The search's loops are too short to gain by vectors, but a network's row is one or two.
        has_long_loops = self.name == trim.trim.__name__
        builder = self.codegen._pass_builder(loop_vectorize=has_long_loops, slp_vectorize=True)
        builder.getModulePassManager().run(self._final_module, builder)


@functools.cache
def teach_numba() -> None:
    # Numba has no `int.bit_count`, which is one instruction.
    ones = extending.intrinsic(lambda _, mask: (numba.int64(numba.int64), _emit_bit_count))
    extending.overload_method(types.Integer, "bit_count", jit_options=OPTIONS)(
        lambda mask: lambda mask: ones(mask)
    )
    for function in INLINED:
        _register_helper(function)


def _emit_bit_count(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.ctpop(arguments[0])


def _register_helper(function: Callable[..., Any]) -> None:
    """Like `register_jitable`, but one translation serves every caller and width of integer."""

    @functools.cache
    def translate(*arguments: Any) -> Any:
        options = {"forceinline": True, "no_cpython_wrapper": True}
        return _compile(function, arguments, _HelperLibrary, **options)

    @functools.wraps(function)
    def signature_for(*arguments: Any) -> Any:
        widened = (numba.int64 if each in types.signed_domain else each for each in arguments)
        return translate(*widened).signature

    def emit_call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        helper = translate(*signature.args)
        context.add_linking_libs([helper.library])
        return context.call_internal(builder, helper.fndesc, signature, arguments)

    extending.type_callable(function)(lambda _: signature_for)
    extending.lower_builtin(function, types.VarArg(types.Any))(emit_call)


class _Buffer(types.Buffer):
    """A memoryview that can be indexed from its start and measured, but not sliced or looped over.

    It is two fields where Numba's own is seven, and every call passes dozens of them.
    """


class _BufferModel(extending.models.StructModel):
    def __init__(self, models: Any, buffer: Any) -> None:
        fields = [("data", types.CPointer(buffer.dtype)), ("length", types.intp)]
        super().__init__(models, buffer, fields)


def _type_of(value: object) -> Any:
    if isinstance(value, memoryview):
        return _Buffer(numba.typeof(value).dtype, 1, "C")
    if isinstance(value, tuple):
        return types.BaseTuple.from_types(list(map(_type_of, value)), type(value))
    return numba.typeof(value)


def _emit_unpack(buffer: Any, value: Any, call: Any) -> Any:
    kind, builder = types.MemoryView(buffer.dtype, 1, "C"), call.builder
    unpacked = call.unbox(kind, value)
    unpacked.cleanup()  # At once, which takes less code. The caller keeps the memory alive.
    view = call.context.make_helper(builder, kind, unpacked.value)
    item_size = view.itemsize.type(buffer.dtype.bitwidth // 8)
    is_wrong = builder.or_(unpacked.is_error, builder.icmp_signed("!=", view.itemsize, item_size))
    with cgutils.if_unlikely(builder, is_wrong):
        call.pyapi.err_set_string("PyExc_TypeError", f"expected a buffer of {buffer.dtype}")
    fields = cgutils.pack_struct(builder, [view.data, view.nitems])
    return extending.NativeValue(fields, is_wrong)


def _emit_length(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


def _emit_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Bounds are not checked. Nor does a negative index count from the end, which costs 8%."""
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.gep(builder.extract_value(arguments[0], 0), [index])


def _emit_read(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(_emit_address(context, builder, signature, arguments))


def _emit_write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    item = context.cast(builder, arguments[2], signature.args[2], signature.args[0].dtype)
    builder.store(item, _emit_address(context, builder, signature, arguments))


extending.register_model(_Buffer)(_BufferModel)
extending.unbox(_Buffer)(_emit_unpack)
extending.lower_builtin(len, _Buffer)(_emit_length)
extending.lower_builtin(operator.getitem, _Buffer, types.Integer)(_emit_read)
extending.lower_builtin(operator.setitem, _Buffer, types.Integer, types.Any)(_emit_write)
