package dev.wavesmith.run.interpreter.machine;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * A function that is ready to run: a register for each value, and a step for each instruction but the phis. The steps
 * are in an order in which each loop is contiguous and only back edges lead backwards, so the work-items that are at the
 * earliest step are the ones that may run together.
 */
public final class Routine {
    /** Gives instructions their meaning. It throws a {@link Fault} for one that has none. */
    @FunctionalInterface
    public interface Semantics {
        Action of(Instruction instruction, Routine routine);
    }

    /** A branch to a step, with the copies that the target's phis ask for. A back edge knows where its loop ends. */
    public record Edge(int target, List<ValueCell> from, List<ValueCell> to, long loopEnd) {
        static final long NOT_A_BACK_EDGE = -1;
    }

    /** A position is a step's number times this, which leaves room after it for the ends of nested loops. */
    static final long POSITIONS_PER_STEP = 1L << 24;

    private final Function function;
    private final Run run;
    private final LoopForest loops;
    private final IdentityHashMap<Value, ValueCell> registers = new IdentityHashMap<>();
    private final List<Constant> constants = new ArrayList<>();
    private final int[] firstStep;
    private final int[] loopEnd;
    private final CallFrame template;
    private int slots;
    final Step[] steps;

    Routine(Function function, Run run, Semantics semantics) {
        this.function = function;
        this.run = run;
        DominatorTree dominators = new DominatorTree(function);
        loops = new LoopForest(dominators);
        firstStep = new int[function.blockIdBound()];
        loopEnd = new int[loops.loops().size()];
        function.arguments().forEach(this::register);
        List<Instruction> instructions = layOut(dominators.order().blocks());
        steps = new Step[instructions.size()];
        for (int index = 0; index < steps.length; index++) {
            steps[index] = prepare(instructions.get(index), semantics);
        }
        template = new CallFrame(this, new long[slots], new boolean[slots], 0);
        ValueBytes bytes = new ValueBytes();
        for (Constant constant : constants) {
            run.globals().write(constant, bytes.reset(layout().storeSize(constant.type()), false), 0);
            register(constant).unpack(template, bytes, 0);
        }
    }

    private List<Instruction> layOut(List<Block> order) {
        List<Instruction> instructions = new ArrayList<>();
        Deque<Block> pending = new ArrayDeque<>(order);
        boolean[] placed = new boolean[function.blockIdBound()];
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            if (placed[block.id()]) {
                continue;
            }
            placed[block.id()] = true;
            firstStep[block.id()] = instructions.size();
            instructions.addAll(block.instructions().stream()
                    .filter(instruction -> !instruction.is(Opcode.PHI))
                    .toList());
            for (Loop loop = loops.loopOf(block); loop != null; loop = loop.parent()) {
                loopEnd[loop.index()] = instructions.size();
                if (loop.header() == block) {
                    loop.blocks().reversed().forEach(pending::push);
                }
            }
        }
        return instructions;
    }

    /** An instruction without a meaning is an error only if it is reached. */
    private Step prepare(Instruction instruction, Semantics semantics) {
        boolean isDirectCall = instruction.is(Opcode.CALL)
                && (instruction.callee() instanceof Function || instruction.callee() instanceof InlineAsm);
        ValueCell[] operands = new ValueCell[isDirectCall ? instruction.argumentCount() : instruction.operandCount()];
        Arrays.setAll(operands, index -> register(instruction.operand(index)));
        Action action;
        try {
            action = semantics.of(instruction, this);
        } catch (Fault fault) {
            action = Action.raw(_ -> {
                throw fault;
            });
        }
        return new Step(instruction, action, operands, register(instruction));
    }

    public ValueCell register(Value value) {
        ValueCell register = registers.get(value);
        if (register == null) {
            register = new ValueCell(value.type(), slots, layout());
            slots = Math.addExact(slots, register.size);
            registers.put(value, register);
            if (value instanceof Constant constant && register.size > 0) {
                constants.add(constant);
            }
        }
        return register;
    }

    public Edge edge(Block from, Block to) {
        List<ValueCell> sources = new ArrayList<>();
        List<ValueCell> targets = new ArrayList<>();
        for (Instruction phi : to.phis()) {
            sources.add(register(phi.incomingValue(from)));
            targets.add(register(phi));
        }
        Loop loop = loops.loopOf(to);
        boolean isBackEdge = loop != null && loop.header() == to && loop.contains(from);
        long end = loop != null && isBackEdge
                ? loopEnd[loop.index()] * POSITIONS_PER_STEP - loop.depth()
                : Edge.NOT_A_BACK_EDGE;
        return new Edge(firstStep[to.id()], sources, targets, end);
    }

    public Function function() {
        return function;
    }

    public DataLayout layout() {
        return function.module().dataLayout();
    }

    public Run run() {
        return run;
    }

    CallFrame newFrame(int stackMark) {
        return new CallFrame(this, template.bits.clone(), template.undefined.clone(), stackMark);
    }
}
