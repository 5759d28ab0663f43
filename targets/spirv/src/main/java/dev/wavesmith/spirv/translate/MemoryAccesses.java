package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.MemoryAccess;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import dev.wavesmith.spirv.mapping.AccessPath;
import dev.wavesmith.spirv.mapping.AliasScopeDeclarations;
import dev.wavesmith.spirv.mapping.FunctionState;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Variables, addresses, and the accesses to memory that are not atomic. */
final class MemoryAccesses {
    private final FunctionState frame;
    private final SpirvCode code;

    MemoryAccesses(FunctionState frame) {
        this.frame = frame;
        this.code = frame.code();
    }

    Id allocate(Instruction alloca) {

        SpirvType type = frame.typeOf(alloca);
        if (type.storage() != StorageClass.Function) {
            throw new Unsupported("SPIR-V has its function variables in address space 0");
        }
        if (!(alloca.operand(0) instanceof ConstantInt count)) {
            code.module()
                    .requirements()
                    .demand(Extension.SPV_INTEL_variable_length_array, "an alloca of a size that is not constant");
            Id array = code.value(Op.VariableLengthArrayINTEL, type, frame.value(alloca.operand(0)));
            code.module().decorate(array.number(), Decoration.Alignment, (int) alloca.alignment());
            return array;
        }
        boolean isArray = count.unsignedValue() > 1;
        SpirvType contents = isArray ? code.types().array(type.pointee(), count.unsignedValue()) : type.pointee();
        Id variable = code.variable(contents, null);
        code.module().name(variable.number(), alloca.name());
        code.module().decorate(variable.number(), Decoration.Alignment, (int) alloca.alignment());
        return variable;
    }

    Id address(Instruction address) {
        frame.legality().require(address.type());
        Type source = address.sourceType();
        SpirvType indexed = source.isPointer()
                ? frame.typeOf(address).pointee()
                : frame.globals().types().of(source);
        Id[] operands = new Id[address.operandCount()];
        operands[0] = frame.pointerTo(indexed, address.pointer());
        for (int index = 1; index < operands.length; index++) {
            Id step = frame.value(address.operand(index));
            operands[index] =
                    step.type().holdsBooleans() ? code.widen(step, code.types().i32(), -1) : step;
        }
        if (operands.length == 1) {
            return operands[0];
        }
        SpirvType element = operands.length == 2 ? indexed : AccessPath.end(indexed, address.operands());
        return code.value(
                AccessPath.op(address.flags()),
                element.pointer(operands[0].type().storage()),
                operands);
    }

    @Nullable
    Id access(Instruction access) {
        frame.legality().require(access.accessType());
        Id result = null;
        if (access.is(Opcode.LOAD)) {
            SpirvType type = movedType(access, access);
            result = code.value(Op.Load, type, frame.pointerTo(type, access.pointer()));
        } else {
            Value source = access.operand(0);
            Id value = source.type().isPointer() ? frame.value(source, movedType(access, source)) : frame.value(source);
            code.effect(Op.Store, SpirvCode.writable(frame.pointerTo(value.type(), access.pointer())), value);
        }
        int scopes = frame.globals().aliasScopes().of(access, AliasScopeDeclarations.SCOPES);
        int disjoint = frame.globals().aliasScopes().of(access, AliasScopeDeclarations.DISJOINT_SCOPES);
        int hints = (access.metadata("nontemporal") != null ? MemoryAccess.Nontemporal.value() : 0)
                | (scopes != 0 ? MemoryAccess.AliasScopeINTELMask.value() : 0)
                | (disjoint != 0 ? MemoryAccess.NoAliasINTELMask.value() : 0);
        options(access.alignment(), access.isVolatile(), hints);
        if (scopes != 0) {
            code.last().word(scopes);
        }
        if (disjoint != 0) {
            code.last().word(disjoint);
        }
        return result;
    }

    /** A pointer is loaded or stored with the type of its place if it can be, so that the place need not be cast. */
    private SpirvType movedType(Instruction access, Value moved) {
        SpirvType own = frame.typeOf(moved);
        if (!own.isPointer() || own.pointee().is(Op.TypeFunction)) {
            return own;
        }
        SpirvType address = frame.typeOf(access.pointer());
        SpirvType place = address.isPointer() ? address.pointee() : own;
        return place.isPointer() && own.storage() == place.storage() ? place : own;
    }

    /** {@code llvm.memcpy}, or an {@code llvm.memmove} between objects that cannot overlap. */
    void copy(Instruction call) {
        if (!isEmpty(call)) {
            Id source = frame.value(call.operand(1));
            copy(call, source, Math.min(alignment(call, 0), alignment(call, 1)));
        }
    }

    /** An {@code llvm.memset} of a constant byte and length: a copy from a constant, which drivers recognize. */
    void fill(Instruction call) {
        if (!(call.operand(1) instanceof ConstantInt value && call.operand(2) instanceof ConstantInt length)) {
            throw new Unsupported("SPIR-V has no memset of a value or a length that is not constant");
        }
        if (isEmpty(call)) {
            return;
        }
        SpirvType bytes = code.types().array(code.types().i8(), length.unsignedValue());
        Id pattern;
        if (value.isZero()) {
            pattern = code.constants().zero(bytes);
        } else {
            Id[] elements = new Id[(int) length.unsignedValue()];
            Arrays.fill(elements, frame.value(value));
            pattern = code.constants().composite(bytes, elements);
        }
        Id source = frame.refer(code.constants().variable(bytes, StorageClass.UniformConstant, pattern));
        code.module().decorate(source.number(), Decoration.Constant);
        code.module().decorate(source.number(), Decoration.Alignment, (int) alignment(call, 0));
        copy(call, code.pointerTo(code.types().i8(), source), alignment(call, 0));
    }

    private void copy(Instruction call, Id source, long alignment) {
        code.effect(
                Op.CopyMemorySized,
                SpirvCode.writable(frame.value(call.operand(0))),
                source,
                frame.value(call.operand(2)));
        options(alignment, call.operand(3) instanceof ConstantInt flag && !flag.isZero(), 0);
    }

    /** The start or the end of a variable's life. Markers on anything but a whole variable are dropped. */
    void markLifetime(Op op, Instruction call) {
        if (AccessPath.withoutCasts(call.operand(call.argumentCount() - 1)) instanceof Instruction alloca
                && alloca.is(Opcode.ALLOCA)
                && alloca.operand(0) instanceof ConstantInt count) {
            long size = alloca.module().dataLayout().allocationSize(alloca.sourceType()) * count.unsignedValue();
            code.effect(op, frame.pointerTo(code.types().i8(), alloca)).word((int) size);
        }
    }

    private static boolean isEmpty(Instruction call) {
        return call.operand(2) instanceof ConstantInt length && length.isZero();
    }

    private static long alignment(Instruction call, int argument) {
        return call.attributeList().parameter(argument).alignment();
    }

    private void options(long alignment, boolean isVolatile, int hints) {
        int mask = MemoryAccess.Aligned.value() | (isVolatile ? MemoryAccess.Volatile.value() : 0) | hints;
        code.last().word(mask).word((int) Math.min(alignment, Integer.highestOneBit(Integer.MAX_VALUE)));
    }
}
