package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.BufferAccess;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes one load of the dwords that a block loads from neighbouring places in a buffer, as Mesa writes every read of a
 * uniform. The hardware checks each dword against the bounds by itself, so the result is the same, and a scalar load may
 * even cover dwords that nothing wants.
 */
public record MergeBufferLoads(TargetModel model) implements FunctionPass {
    private static final int WIDEST_SCALAR_DWORDS = 16;
    private static final int WIDEST_VECTOR_DWORDS = 4;

    /** Swizzling and volatility forbid merging. The other bits of a cache policy differ by GPU, and are rare. */
    private static final int PLAIN_POLICY_BITS = 0b111;

    /** Loads further apart than so many instructions stay apart, since the later one's register would be taken meanwhile. */
    private static final int FURTHEST = 256;

    private record Load(Instruction call, BufferOffset offset, int position) {}

    @Override
    public void run(Function function) {
        if (!function.callingConvention().isShader()
                && !function.callingConvention().isGraphicsCallee()
                && !function.callingConvention().isChain()) {
            return;
        }
        KnownBits known = new KnownBits(model);
        for (Block block : function.blocks()) {
            Map<List<Object>, List<Load>> open = new LinkedHashMap<>();
            List<List<Load>> groups = new ArrayList<>();
            int position = 0;
            for (Instruction instruction : block) {
                position++;
                int argument = offsetArgument(instruction);
                if (argument >= 0) {
                    Load load = new Load(instruction, BufferOffset.of(instruction.operand(argument), known), position);
                    groupOf(load, argument, open, groups).add(load);
                } else if (instruction.mayWriteMemory()) {
                    open.values().removeIf(group -> !isScalar(group.getFirst().call()));
                }
            }
            // An offset may be the result of an earlier load, which merging replaces.
            for (List<Load> group : groups.reversed()) {
                mergeRuns(group, known);
            }
        }
    }

    private static boolean isScalar(Instruction call) {
        return call.is(Intrinsic.AMDGCN_S_BUFFER_LOAD);
    }

    /** Or -1, unless it loads one plain dword. */
    private static int offsetArgument(Instruction call) {
        boolean isLoad = isScalar(call) || call.is(Intrinsic.AMDGCN_BUFFER_LOAD);
        if (!isLoad
                || (call.type() != Type.I32 && call.type() != Type.FLOAT)
                || !(call.operand(call.argumentCount() - 1) instanceof ConstantInt policy)
                || (policy.unsignedValue() & ~PLAIN_POLICY_BITS) != 0) {
            return -1;
        }
        if (isScalar(call)) {
            return 1;
        }
        BufferAccess access = BufferAccess.of(call);
        return access.format() == BufferAccess.Format.NONE ? access.offsetArgument() : -1;
    }

    /** The loads that differ from this one only in the constant part of their offset. */
    private static List<Load> groupOf(
            Load load, int argument, Map<List<Object>, List<Load>> open, List<List<Load>> groups) {
        List<Object> key = new ArrayList<>(load.call().arguments());
        key.set(argument, Optional.ofNullable(load.offset().base()));
        List<Load> group = open.get(key);
        if (group == null || load.position() - group.getFirst().position() > FURTHEST) {
            group = new ArrayList<>();
            open.put(key, group);
            groups.add(group);
        }
        return group;
    }

    private static void mergeRuns(List<Load> group, KnownBits known) {
        group.sort(Comparator.comparingLong(load -> load.offset().bytes()));
        for (int first = 0, end; first < group.size(); first = end) {
            end = first + 1;
            for (int last = end; last < group.size() && canReach(group.get(first), group.get(last), known); last++) {
                end = isDense(group.subList(first, last + 1)) ? last + 1 : end;
            }
            if (end - first > 1) {
                merge(group.subList(first, end));
            }
        }
    }

    private static boolean canReach(Load first, Load last, KnownBits known) {
        long from = first.offset().bytes();
        long to = last.offset().bytes();
        Value base = first.offset().base();
        int alignment = base == null ? 0 : known.trailingZeros(base);
        boolean wrapsBetween = !last.offset().neverWraps() && from >> alignment != to >> alignment;
        int widest = isScalar(first.call()) ? WIDEST_SCALAR_DWORDS : WIDEST_VECTOR_DWORDS;
        return !wrapsBetween && (to - from) % Integer.BYTES == 0 && to - from < (long) widest * Integer.BYTES;
    }

    /** At least half of the SGPRs that are loaded must be wanted, and all of any VGPRs. */
    private static boolean isDense(List<Load> run) {
        boolean isInSgprs =
                isScalar(run.getFirst().call()) && run.getFirst().offset().base() == null;
        return (isInSgprs ? 2 : 1) * run.size() >= width(run);
    }

    private static int width(List<Load> run) {
        int dwords = dword(run, run.getLast()) + 1;
        boolean roundsUp = isScalar(run.getFirst().call())
                && (run.getFirst().offset().base() == null || dwords > WIDEST_VECTOR_DWORDS);
        return roundsUp ? Integer.highestOneBit(2 * dwords - 1) : dwords;
    }

    private static int dword(List<Load> run, Load load) {
        return (int) (load.offset().bytes() - run.getFirst().offset().bytes()) / Integer.BYTES;
    }

    private static void merge(List<Load> run) {
        Instruction earliest =
                Collections.min(run, Comparator.comparingInt(Load::position)).call();
        BufferOffset start = run.getFirst().offset();
        Builder b = Builder.before(earliest);
        Value offset = b.i32((int) start.bytes());
        if (start.base() != null) {
            offset = start.bytes() == 0
                    ? start.base()
                    : b.add(start.base(), offset).setFlags(start.neverWraps() ? Flags.NUW : 0);
        }
        Value[] arguments = earliest.arguments().toArray(new Value[0]);
        arguments[offsetArgument(earliest)] = offset;
        String name = earliest.callee().name();
        int width = width(run);
        Value whole = b.call(
                name.substring(0, name.lastIndexOf('.')) + ".v" + width + "i32",
                b.types().vector(Type.I32, width),
                arguments);
        List<Value> dwords = run.stream()
                .map(load -> b.bitcast(
                        b.extractElement(whole, dword(run, load)), load.call().type()))
                .toList();
        for (int index = 0; index < run.size(); index++) {
            run.get(index).call().replaceWith(dwords.get(index));
        }
    }
}
