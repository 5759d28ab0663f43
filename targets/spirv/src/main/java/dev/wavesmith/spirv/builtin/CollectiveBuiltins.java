package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.Overload.Combiner;
import dev.wavesmith.builtins.Overload.Group;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.GroupOperation;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.Version;
import org.jspecify.annotations.Nullable;

/**
 * The work-group and sub-group functions. Those that a whole group calls together are {@code OpGroup*}; those of the
 * sub-group extensions, which tolerate inactive lanes, are {@code OpGroupNonUniform*}.
 */
final class CollectiveBuiltins {
    private final BuiltinCall call;
    private final SpirvCode code;
    private final Overload overload;
    private final Id scope;
    private final boolean isUniform;

    private CollectiveBuiltins(BuiltinCall call, Overload overload) {
        this.call = call;
        this.code = call.code();
        this.overload = overload;
        this.scope = SynchronizationBuiltins.scope(call, overload.group());
        this.isUniform = overload.group() != Group.ACTIVE_LANES;
    }

    static Id lower(BuiltinCall call, Overload overload) {
        return new CollectiveBuiltins(call, overload).lower();
    }

    private Id lower() {
        return switch (overload.builtin()) {
            case GROUP_ALL -> vote(isUniform ? Op.GroupAll : Op.GroupNonUniformAll, call.predicate(0));
            case GROUP_ANY -> vote(isUniform ? Op.GroupAny : Op.GroupNonUniformAny, call.predicate(0));
            case GROUP_ALL_EQUAL -> vote(Op.GroupNonUniformAllEqual, call.argument(0));
            case GROUP_ELECT -> vote(Op.GroupNonUniformElect);
            case GROUP_INVERSE_BALLOT -> vote(Op.GroupNonUniformInverseBallot, call.argument(0));
            case GROUP_BALLOT_BIT_EXTRACT -> vote(Op.GroupNonUniformBallotBitExtract, call.argumentsFrom(0));
            case GROUP_BALLOT -> scoped(Op.GroupNonUniformBallot, call.resultType(), call.predicate(0));
            case GROUP_BALLOT_FIND_LSB -> scoped(Op.GroupNonUniformBallotFindLSB, call.resultType(), call.argument(0));
            case GROUP_BALLOT_FIND_MSB -> scoped(Op.GroupNonUniformBallotFindMSB, call.resultType(), call.argument(0));
            case GROUP_BALLOT_BIT_COUNT -> countBits(GroupOperation.Reduce);
            case GROUP_BALLOT_INCLUSIVE_SCAN -> countBits(GroupOperation.InclusiveScan);
            case GROUP_BALLOT_EXCLUSIVE_SCAN -> countBits(GroupOperation.ExclusiveScan);
            case GROUP_BROADCAST -> broadcast();
            case GROUP_BROADCAST_FIRST -> move(Op.GroupNonUniformBroadcastFirst);
            case GROUP_SHUFFLE -> move(Op.GroupNonUniformShuffle);
            case GROUP_SHUFFLE_XOR -> move(Op.GroupNonUniformShuffleXor);
            case GROUP_SHUFFLE_UP -> move(Op.GroupNonUniformShuffleUp);
            case GROUP_SHUFFLE_DOWN -> move(Op.GroupNonUniformShuffleDown);
            case GROUP_ROTATE, GROUP_CLUSTERED_ROTATE -> move(Op.GroupNonUniformRotateKHR);
            case GROUP_REDUCE -> combine(GroupOperation.Reduce);
            case GROUP_SCAN_INCLUSIVE -> combine(GroupOperation.InclusiveScan);
            case GROUP_SCAN_EXCLUSIVE -> combine(GroupOperation.ExclusiveScan);
            case GROUP_CLUSTERED_REDUCE -> combine(GroupOperation.ClusteredReduce);
            default -> throw new IllegalArgumentException(overload.builtin() + " is no collective");
        };
    }

    private Id vote(Op op, Id... operands) {
        return call.fromBooleans(scoped(op, call.types().bool(), operands));
    }

    private Id move(Op op) {
        return scoped(op, call.argument(0).type(), call.argumentsFrom(0));
    }

    private Id broadcast() {
        if (!isUniform) {
            call.expect(call.count() == 2);
            boolean canBroadcast = call.source(1) instanceof ConstantInt
                    || call.requirements().version().isAtLeast(Version.V1_5);
            return move(canBroadcast ? Op.GroupNonUniformBroadcast : Op.GroupNonUniformShuffle);
        }
        Id[] axes = call.argumentsFrom(1);
        SpirvType axis = axes[0].type();
        call.expect(axis.is(Op.TypeInt));
        for (int index = 1; index < axes.length; index++) {
            axes[index] = code.resize(axes[index], axis);
        }
        Id position = axes.length == 1 ? axes[0] : code.value(Op.CompositeConstruct, axis.times(axes.length), axes);
        return scoped(Op.GroupBroadcast, call.argument(0).type(), call.argument(0), position);
    }

    private Id countBits(GroupOperation operation) {
        return combining(Op.GroupNonUniformBallotBitCount, call.resultType(), operation, call.argument(0));
    }

    private Id combine(GroupOperation operation) {
        Combiner combiner = overload.combiner();
        boolean isLogical =
                combiner == Combiner.LOGICAL_AND || combiner == Combiner.LOGICAL_OR || combiner == Combiner.LOGICAL_XOR;
        Id[] operands = call.argumentsFrom(0);
        operands[0] = isLogical ? call.predicate(0) : operands[0];
        SpirvType type = operands[0].type();
        call.expect(isLogical || type.holdsIntegers() || type.holdsFloats());
        boolean isClustered = overload.builtin() == Builtin.GROUP_CLUSTERED_REDUCE;
        Op op = isUniform && !isClustered ? uniformOp(type) : null;
        if (op == null
                && (overload.group() == Group.WORK_GROUP
                        || (isUniform && !isClustered && call.requirements().allows(Op.GroupIMulKHR)))) {
            op = extendedOp(type);
        }
        if (op == null) {
            op = nonUniformOp(type);
            call.requirements()
                    .require(isClustered ? Capability.GroupNonUniformClustered : Capability.GroupNonUniformArithmetic);
        }
        Id result = combining(op, type, operation, operands);
        return isLogical ? call.fromBooleans(result) : result;
    }

    private @Nullable Op uniformOp(SpirvType type) {
        return switch (overload.combiner()) {
            case ADD -> choose(type, Op.GroupFAdd, Op.GroupIAdd, Op.GroupIAdd);
            case MIN -> choose(type, Op.GroupFMin, Op.GroupSMin, Op.GroupUMin);
            case MAX -> choose(type, Op.GroupFMax, Op.GroupSMax, Op.GroupUMax);
            default -> null;
        };
    }

    private Op extendedOp(SpirvType type) {
        return switch (overload.combiner()) {
            case AND -> Op.GroupBitwiseAndKHR;
            case OR -> Op.GroupBitwiseOrKHR;
            case XOR -> Op.GroupBitwiseXorKHR;
            case LOGICAL_AND -> Op.GroupLogicalAndKHR;
            case LOGICAL_OR -> Op.GroupLogicalOrKHR;
            case LOGICAL_XOR -> Op.GroupLogicalXorKHR;
            default -> type.holdsFloats() ? Op.GroupFMulKHR : Op.GroupIMulKHR;
        };
    }

    private Op nonUniformOp(SpirvType type) {
        return switch (overload.combiner()) {
            case ADD -> type.holdsFloats() ? Op.GroupNonUniformFAdd : Op.GroupNonUniformIAdd;
            case MUL -> type.holdsFloats() ? Op.GroupNonUniformFMul : Op.GroupNonUniformIMul;
            case MIN -> choose(type, Op.GroupNonUniformFMin, Op.GroupNonUniformSMin, Op.GroupNonUniformUMin);
            case MAX -> choose(type, Op.GroupNonUniformFMax, Op.GroupNonUniformSMax, Op.GroupNonUniformUMax);
            case AND -> Op.GroupNonUniformBitwiseAnd;
            case OR -> Op.GroupNonUniformBitwiseOr;
            case XOR -> Op.GroupNonUniformBitwiseXor;
            case LOGICAL_AND -> Op.GroupNonUniformLogicalAnd;
            case LOGICAL_OR -> Op.GroupNonUniformLogicalOr;
            case LOGICAL_XOR -> Op.GroupNonUniformLogicalXor;
            case NONE -> throw new IllegalArgumentException("a reduction needs an operator");
        };
    }

    private Op choose(SpirvType type, Op onFloats, Op onSigned, Op onUnsigned) {
        return type.holdsFloats() ? onFloats : overload.isUnsigned(0) ? onUnsigned : onSigned;
    }

    private Id combining(Op op, SpirvType type, GroupOperation operation, Id... operands) {
        Id result = code.value(op, type, scope);
        code.last().word(call.requirements().use(operation));
        code.append(operands);
        return result;
    }

    private Id scoped(Op op, SpirvType type, Id... operands) {
        Id result = code.value(op, type, scope);
        code.append(operands);
        return result;
    }
}
