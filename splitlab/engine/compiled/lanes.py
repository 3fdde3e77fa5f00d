"""A Numba type for 64 float32 values that are worked on at once.

LLVM maps each operation to the widest vector instructions that the processor has. A number stands for
64 copies of itself. A comparison gives a mask: an integer with one bit for each lane.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 64
ROUGH_POWER_ERROR = 0.087
"""A float's bit pattern, read as a number, is its base-2 logarithm to within this."""

Lanes = Any

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTEGERS = ir.VectorType(ir.IntType(32), LANES)
_MASK = ir.IntType(64)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_lanes = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _intrinsic(typing_rule: Callable[..., Any]) -> Any:
    """Kernels call the result without the rule's first argument, so its type says nothing useful."""
    return intrinsic(typing_rule)


def _llvm(builder: Any, name: str, *values: Any) -> Any:
    signature = ir.FunctionType(values[0].type, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}"), values)


def _as_lanes(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    """Lanes as they are; the first 64 values of an array; or 64 copies of a number."""
    if kind == _lanes:
        return value
    if isinstance(kind, types.Array):
        return builder.load(_address(context, builder, value, kind), align=4, typ=_FLOATS)
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_FLOATS(ir.Undefined), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _INTEGERS(None))


def _address(context: Any, builder: Any, array: Any, kind: Any) -> Any:
    assert kind.dtype == types.float32 and kind.layout == "C"
    return builder.bitcast(context.make_array(kind)(context, builder, array).data, _FLOATS.as_pointer())


def _operation(build: Callable[..., Any], result: Any = _lanes) -> Any:
    """A function for kernels, from one that emits LLVM instructions for one to three sets of lanes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(arguments, signature.args, strict=True)
        return build(builder, *(_as_lanes(context, builder, *pair) for pair in pairs))

    by_arity: list[Callable[..., Any]] = [
        lambda _, a: (result(a), emit),
        lambda _, a, b: (result(a, b), emit),
        lambda _, a, b, c: (result(a, b, c), emit),
    ]
    return intrinsic(by_arity[build.__code__.co_argcount - 2])


def _operator(symbol: Any, operation: Any) -> None:
    @overload(symbol, jit_options={"forceinline": True})
    def _(a, b):  # type: ignore[no-untyped-def]
        return (lambda a, b: operation(a, b)) if _lanes in (a, b) else None


def _comparison(sign: str) -> Any:
    return _operation(lambda ops, a, b: ops.bitcast(ops.fcmp_ordered(sign, a, b), _MASK), types.int64)


def _add_unequal_bits(ops: Any, total: Any, a: Any, b: Any) -> Any:
    unequal = ops.xor(ops.bitcast(a, _INTEGERS), ops.bitcast(b, _INTEGERS))
    return ops.bitcast(ops.add(ops.bitcast(total, _INTEGERS), _llvm(ops, "ctpop.v64i32", unequal)), _FLOATS)


def _highest(ops: Any, values: Any) -> Any:
    signature = ir.FunctionType(ir.FloatType(), [_FLOATS])
    reduce = cgutils.get_or_insert_function(ops.module, signature, "llvm.vector.reduce.fmax.v64f32")
    return ops.call(reduce, [values], fastmath=["nnan"])


_operator(operator.add, _operation(lambda ops, a, b: ops.fadd(a, b, flags=["contract"])))
_operator(operator.sub, _operation(lambda ops, a, b: ops.fsub(a, b)))
_operator(operator.mul, _operation(lambda ops, a, b: ops.fmul(a, b, flags=["contract"])))
_operator(operator.truediv, _operation(lambda ops, a, b: ops.fdiv(a, b)))

lanes = _operation(lambda ops, a: a)
magnitude = _operation(lambda ops, a: _llvm(ops, "fabs.v64f32", a))
square_root = _operation(lambda ops, a: _llvm(ops, "sqrt.v64f32", a))
larger = _operation(lambda ops, a, b: ops.select(ops.fcmp_ordered(">", a, b), a, b))
smaller = _operation(lambda ops, a, b: ops.select(ops.fcmp_ordered("<", a, b), a, b))
below, at_most, differs = _comparison("<"), _comparison("<="), _comparison("!=")
highest = _operation(_highest, types.float32)
add_unequal_bits = _operation(_add_unequal_bits)
"""Adds to a total that is kept as a bit pattern; `pattern_as_number` reads it."""
pattern_as_number = _operation(lambda ops, a: ops.sitofp(ops.bitcast(a, _INTEGERS), _FLOATS))
number_as_pattern = _operation(lambda ops, a: ops.bitcast(ops.fptosi(a, _INTEGERS), _FLOATS))


@_intrinsic
def store(_: Any, array: Any, values: Any) -> Any:
    """Write lanes to the first 64 places of an array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[1], _address(context, builder, arguments[0], array), align=4)

    return types.none(array, _lanes), emit


@_intrinsic
def store_where(_: Any, array: Any, mask: Any, values: Any) -> Any:
    """Write only the lanes in a mask."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        old, new = _as_lanes(context, builder, arguments[0], array), _as_lanes(context, builder, arguments[2], values)
        chosen = builder.bitcast(arguments[1], ir.VectorType(ir.IntType(1), LANES))
        builder.store(builder.select(chosen, new, old), _address(context, builder, arguments[0], array), align=4)

    return types.none(array, types.int64, values), emit


@_intrinsic
def pop_lane(_: Any, mask: Any) -> Any:
    """The lowest lane of a mask, and the mask without it."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lane = builder.cttz(arguments[0], cgutils.true_bit)
        rest = builder.and_(arguments[0], builder.sub(arguments[0], _MASK(1)))
        return context.make_tuple(builder, signature.return_type, [lane, rest])

    return types.UniTuple(types.int64, 2)(types.int64), emit


@_intrinsic
def count_bits(_: Any, word: Any) -> Any:
    """The number of set bits in a mask or any 64-bit word."""
    return types.int64(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@_intrinsic
def top_bit(_: Any, word: Any) -> Any:
    """The position of the highest set bit."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sub(_MASK(63), builder.ctlz(arguments[0], cgutils.true_bit))

    return types.int64(types.int64), emit
