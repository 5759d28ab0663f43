package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.compiler.lower.XeModel;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.zebin.PayloadArgument;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Divergence;
import dev.wavesmith.optimizer.analysis.KnownBits;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands each instruction of one function to the class that knows it. */
final class BodySelection {
    private static final List<PayloadArgument.Kind> PAYLOAD_KINDS = List.of(PayloadArgument.Kind.values());

    private final Function function;
    private final RegionBuilder b;
    private final ThreadPayload payload;
    private final Subroutines subroutines;
    private final Divergence divergence;
    private final ValueRegions values;
    private final Conditions conditions;
    private final WordArithmetic words;
    private final QuadwordArithmetic quadwords;
    private final RealArithmetic reals;
    private final Repackaging repackaging;
    private final FenceSelection fences;
    private final AccessSelection accesses;
    private final BlockSelection blocks;
    private final MatrixSelection matrices;
    private final ImageSelection images;
    private final ChannelOperations channels;
    private final BranchSelection branches;
    private @Nullable XeOperand returnAddress;

    BodySelection(Function function, RegionBuilder b, ThreadPayload payload, Subroutines subroutines) {
        this.function = function;
        this.b = b;
        this.payload = payload;
        this.subroutines = subroutines;
        KnownBits known = new KnownBits(new XeModel());
        divergence = new Divergence(function);
        values = new ValueRegions(function, b, payload);
        conditions = new Conditions(b, values, known);
        words = new WordArithmetic(b, values, known);
        quadwords = new QuadwordArithmetic(b, values, words, known);
        reals = new RealArithmetic(b, values, words, conditions);
        repackaging = new Repackaging(b, values, words, conditions);
        fences = new FenceSelection(b);
        accesses = new AccessSelection(b, values, conditions, fences, known);
        RunningSums sums = new RunningSums(b, divergence.order().loops());
        blocks = new BlockSelection(b, values, accesses);
        matrices = new MatrixSelection(b, values, blocks, sums);
        images = new ImageSelection(b, values);
        channels = new ChannelOperations(b, conditions);
        branches = new BranchSelection(b, values, conditions, divergence, sums);
    }

    void run() {
        returnAddress = function == b.code.kernel() ? null : subroutines.receive(function, b, values);
        for (Block block : divergence.order().blocks()) {
            conditions.forgetFlags();
            branches.enter(block);
            for (Instruction instruction = block.firstNonPhi(); instruction != null; instruction = instruction.next()) {
                b.origin = instruction;
                select(instruction);
            }
        }
    }

    private void select(Instruction instruction) {
        if (Conditions.computes(instruction)) {
            if (isNeededNow(instruction)) {
                conditions.of(instruction);
            }
            return;
        }
        switch (instruction.opcode()) {
            case BR, COND_BR -> branches.leave(instruction);
            case RET, UNREACHABLE -> leave(instruction);
            case ADD, SUB, MUL, SHL, LSHR, ASHR, AND, OR, XOR -> {
                if (values.isWide(instruction.type())) {
                    quadwords.binary(instruction);
                } else {
                    values.define(instruction, words.binary(instruction));
                }
            }
            case GETELEMENTPTR -> offset(instruction);
            case FADD, FSUB, FMUL, FDIV -> values.define(instruction, reals.binary(instruction));
            case FNEG -> values.define(instruction, b.copy(values.withSign(instruction)));
            case FPEXT, FPTRUNC, FPTOSI, FPTOUI, SITOFP, UITOFP -> convert(instruction);
            case SELECT -> choose(instruction);
            case LOAD, STORE, ATOMICRMW, CMPXCHG -> access(instruction);
            case FENCE -> fences.fence(instruction);
            case CALL -> call(instruction);
            default -> repackaging.select(instruction);
        }
    }

    /** A condition for another block is computed in its own; and so is every few links of a chain, to bound the recursion. */
    private static boolean isNeededNow(Instruction condition) {
        for (int index = 0; index < condition.useCount(); index++) {
            if (condition.user(index).block() != condition.block()) {
                return true;
            }
        }
        return !condition.opcode().isCompare() && condition.hasUses() && Conditions.computes(condition.user(0));
    }

    private void offset(Instruction step) {
        if (step.operandCount() == 1) {
            values.alias(step, step.operand(0));
        } else if (values.isWide(step.type())) {
            quadwords.add(step, step.operand(0), step.operand(1));
        } else {
            values.define(step, words.add(values.of(step.operand(0)), values.of(step.operand(1))));
        }
    }

    private void convert(Instruction cast) {
        Value source = cast.operand(0);
        XeOperand from = cast.is(Opcode.SITOFP)
                ? values.of(source)
                : cast.is(Opcode.UITOFP) ? values.unsigned(source) : values.real(source);
        int bytes = values.storage(cast.type()).bytes();
        DataType to = cast.type().isFloat()
                ? ValueRegions.floatType(cast.type())
                : DataType.integer(bytes, !cast.is(Opcode.FPTOUI));
        values.define(cast, reals.convert(from, to));
    }

    private void choose(Instruction select) {
        Conditions.Test test = conditions.of(select.operand(0));
        Value first = select.operand(1);
        Value second = select.operand(2);
        if (select.type().isFloat() && select.type() != Type.BFLOAT) {
            values.define(select, conditions.choose(test, values.real(first), values.real(second)));
        } else if (values.isWide(select.type())) {
            XeOperand high = values.high(first);
            quadwords.define(
                    select,
                    conditions.choose(test, values.low(first), values.low(second)),
                    high.equals(values.high(second)) ? high : conditions.choose(test, high, values.high(second)));
        } else {
            values.define(select, conditions.choose(test, values.of(first), values.of(second)));
        }
    }

    private void access(Instruction access) {
        if (access.isAtomic()) {
            accesses.atomic(access);
        } else if (access.is(Opcode.LOAD)) {
            accesses.load(access);
        } else {
            accesses.store(access);
        }
    }

    private void leave(Instruction exit) {
        if (returnAddress == null) {
            ThreadPayload.endThread(b);
        } else if (exit.operandCount() == 0) {
            subroutines.leave(Type.VOID, new XeOperand[0], returnAddress, b, values);
        } else {
            subroutines.leave(exit.operand(0).type(), repackaging.parts(exit.operand(0)), returnAddress, b, values);
        }
    }

    private static int constant(Instruction call, int index) {
        if (!(call.operand(index) instanceof ConstantInt number)) {
            throw call.error("an argument of '" + call.intrinsic().baseName() + "' must be a constant");
        }
        return (int) number.signedValue();
    }

    private void call(Instruction call) {
        if (call.calledFunction() instanceof Function callee && !callee.isDeclaration()) {
            List<XeOperand> arguments = call.arguments().stream()
                    .flatMap(argument -> Arrays.stream(repackaging.parts(argument)))
                    .toList();
            subroutines.call(call, callee, arguments, b, values);
            conditions.forgetFlags();
            return;
        }
        switch (call.intrinsic()) {
            case XE_BARRIER -> fences.barrier();

            case XE_BLOCK_LOAD -> blocks.load(call);
            case XE_BLOCK_STORE -> blocks.store(call);
            case XE_MATRIX_PRODUCT -> matrices.multiply(call);
            case XE_IMAGE_SAMPLE -> images.sample(call);
            case XE_IMAGE_FETCH -> images.fetch(call);
            case XE_IMAGE_LOAD, XE_IMAGE_STORE -> images.access(call);
            case TRAP, UBSANTRAP ->
                b.add(new KernelInstruction(XeOpcode.ILLEGAL, 1, XeOperand.NULL))
                        .with(KernelInstruction.Effect.ORDERS);
            case DEBUGTRAP -> {}
            default -> values.define(call, valueOf(call));
        }
    }

    private XeOperand valueOf(Instruction call) {
        return switch (call.intrinsic()) {
            case XE_PAYLOAD ->
                payload.read(
                        PAYLOAD_KINDS.get(constant(call, 0)),
                        constant(call, 1),
                        constant(call, 2),
                        values.storage(call.type()));
            case XE_INLINE_SAMPLER -> XeOperand.immediate(DataType.Q, 0);
            case XE_GROUP_ID -> payload.groupId(constant(call, 0));
            case XE_THREAD_CHANNELS -> RegionBuilder.number(b.channels);
            case XE_LOCAL_ID -> b.compute(XeOpcode.MOV, DataType.D, payload.localId(constant(call, 0)));
            case XE_CHANNEL -> b.compute(XeOpcode.MOV, DataType.D, channels.number());
            case XE_PRIVATE -> privateMemory(constant(call, 0), constant(call, 1));
            case XE_BALLOT -> channels.ballot(conditions.word(call.operand(0)));
            case XE_BROADCAST, XE_SHUFFLE -> {
                XeOperand value = values.of(call.operand(0));
                XeOperand channel = values.of(call.operand(1));
                yield call.is(Intrinsic.XE_SHUFFLE)
                        ? channels.shuffle(value, channel)
                        : channels.broadcast(value, channel);
            }
            case FPTOSI_SAT -> reals.convert(values.real(call.operand(0)), DataType.D);
            case FPTOUI_SAT -> reals.convert(values.real(call.operand(0)), DataType.UD);
            default -> arithmetic(call);
        };
    }

    private XeOperand privateMemory(int bytes, int alignment) {
        XeOperand start = RegionBuilder.number(b.code.resources().reservePrivate(bytes, alignment));
        return words.multiply(
                b.compute(XeOpcode.MOV, DataType.D, channels.number()), RegionBuilder.number(bytes), start);
    }

    private XeOperand arithmetic(Instruction call) {
        XeOperand result = call.type().isInteger() ? words.intrinsic(call) : reals.intrinsic(call);
        if (result != null) {
            return result;
        }
        Function callee = call.calledFunction();
        throw call.error(
                callee == null
                        ? "Xe2 has neither indirect calls nor inline assembly"
                        : "'" + callee.name()
                                + (callee.isIntrinsic() ? "' is not supported on Xe2" : "' is not defined"));
    }
}
