package dev.wavesmith.intel.compiler.interlock;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelPass;
import dev.wavesmith.intel.compiler.mir.RegisterUse;
import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.ExecutionPipe;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeDependence;
import dev.wavesmith.intel.isa.XeDependence.TokenUse;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Fills in the software scoreboard. An instruction waits for an earlier one of a pipe by its distance there, and for a
 * message or a product of matrices by its token. It has room for one wait of each kind at most; others go onto a {@code sync} before it.
 *
 * <p>A branch waits for the pipes, so distances never cross one. Tokens do, but a loop ends with no more of them pending
 * than it began with, so one walk is enough.
 */
public final class InsertDependences implements KernelPass {
    private static final List<ExecutionPipe> PIPES =
            List.of(ExecutionPipe.FLOAT, ExecutionPipe.INTEGER, ExecutionPipe.LONG, ExecutionPipe.MATH);
    /** After so many more instructions of each pipe, one is done without a wait. These are Intel's compiler's bounds. */
    private static final int[] DEPTHS = {11, 11, 15, 18};

    @Override
    public void run(KernelCode code) {
        new Walk().run(code);
    }

    private static final class Walk {
        private final RegisterUse use = new RegisterUse();
        /** By pipe: how many instructions it has taken, and how many of them are known to be done. */
        private final int[] issued = new int[PIPES.size()];

        private final int[] done = new int[PIPES.size()];
        /** By pipe and register: the number of the last instruction that wrote it, and that read it. */
        private final int[][] writes = new int[PIPES.size()][RegisterUse.COUNT];

        private final int[][] reads = new int[PIPES.size()][RegisterUse.COUNT];
        /** What the next instruction has to wait for: an instruction of each pipe, and tokens. */
        private final int[] needed = new int[PIPES.size()];

        private int results;
        private int sources;

        private final Map<KernelBlock, PendingMessages> arriving = new HashMap<>();
        private final Set<KernelBlock> passed = new HashSet<>();
        private PendingMessages pending = new PendingMessages();
        private List<KernelInstruction> out = new ArrayList<>();
        private int nextToken;
        private boolean wasUntracked;

        void run(KernelCode code) {
            for (KernelBlock block : code.blocks()) {
                passed.add(block);
                if (arriving.remove(block) instanceof PendingMessages others) {
                    pending.addAll(others);
                }
                if (block.loop() != null) {
                    record(block);
                }
                out = new ArrayList<>(block.instructions().size() + 4);
                for (KernelInstruction instruction : block.instructions()) {
                    visit(instruction);
                }
                block.setInstructions(out);
            }
        }

        private void record(KernelBlock target) {
            arriving.computeIfAbsent(target, _ -> new PendingMessages()).addAll(pending);
        }

        private void visit(KernelInstruction instruction) {
            int pipe = instruction.opcode().isArithmetic() ? PIPES.indexOf(pipeOf(instruction)) : -1;
            use.of(instruction);
            Arrays.fill(needed, 0);
            results = 0;
            sources = 0;
            findNeeds(pipe);
            boolean isUntracked = instruction.destination().is(ArchitectureRegister.CONTROL)
                    || (pipe >= 0 && instruction.source(0).is(ArchitectureRegister.TIMESTAMP));
            boolean leaves = instruction.opcode().isBranch() && instruction.opcode() != XeOpcode.JOIN;
            // The hardware tracks neither the control register, the clock, nor the registers that extend exponents.
            if (leaves
                    || isUntracked
                    || wasUntracked
                    || (instruction.isMacro() && instruction.opcode() == XeOpcode.MATH)) {
                System.arraycopy(issued, 0, needed, 0, needed.length);
            }
            wasUntracked = isUntracked;
            if (instruction.opcode().isBranch()) {
                prepareBranch(instruction);
            }
            await(instruction);
            out.add(instruction);
            if (pipe >= 0) {
                enter(pipe);
            } else if (instruction.jumpBlock() != null
                    && instruction.opcode() != XeOpcode.CALL
                    && !passed.contains(instruction.jumpBlock())) {
                record(instruction.jumpBlock());
            }
            if ((instruction.opcode() == XeOpcode.JMPI && !instruction.isPredicated())
                    || instruction.has(XeInstruction.Option.END_OF_THREAD)) {
                pending = new PendingMessages();
            }
        }

        private void findNeeds(int own) {
            for (int index = 0; index < use.readCount(); index++) {
                int register = use.read(index);
                results |= pending.writersOf(register);
                // The hardware makes a read of a flag or of the accumulator wait.
                for (int pipe = 0; pipe < needed.length && register <= RegisterUse.ADDRESS; pipe++) {
                    needed[pipe] = Math.max(needed[pipe], writes[pipe][register]);
                }
            }
            for (int index = 0; index < use.writeCount(); index++) {
                int register = use.write(index);
                results |= pending.writersOf(register);
                sources |= pending.readersOf(register);
                for (int pipe = 0; pipe < needed.length; pipe++) {

                    needed[pipe] = pipe == own
                            ? needed[pipe]
                            : Math.max(needed[pipe], Math.max(writes[pipe][register], reads[pipe][register]));
                }
            }
        }

        private void prepareBranch(KernelInstruction branch) {
            KernelBlock target =
                    branch.has(XeInstruction.Option.BRANCH_CONTROL) ? branch.targetBlock() : branch.jumpBlock();
            if (branch.opcode() == XeOpcode.CALL || branch.opcode() == XeOpcode.RET) {
                results = pending.writing;
                sources = pending.reading;
            } else if (target != null && passed.contains(target)) {
                PendingMessages atStart = requireNonNull(arriving.get(target));
                results = pending.beyond(atStart, true);
                sources = pending.beyond(atStart, false);
            }
        }

        /** The one wait for a distance that covers all that is needed. */
        private XeDependence distance() {
            ExecutionPipe named = ExecutionPipe.INFERRED;
            int distance = XeDependence.LONGEST_DISTANCE;
            for (int pipe = 0; pipe < needed.length; pipe++) {
                if (needed[pipe] > done[pipe] && issued[pipe] - needed[pipe] < DEPTHS[pipe]) {
                    named = named == ExecutionPipe.INFERRED ? PIPES.get(pipe) : ExecutionPipe.ALL;
                    distance = Math.min(distance, issued[pipe] - needed[pipe] + 1);
                }
            }
            return named == ExecutionPipe.INFERRED ? XeDependence.NONE : XeDependence.onPipe(named, distance);
        }

        private void await(KernelInstruction instruction) {
            XeDependence wait = distance();
            int distance = wait.distance();
            ExecutionPipe named = wait.pipe();
            for (int pipe = 0; pipe < needed.length; pipe++) {

                if (distance > 0 && (named == ExecutionPipe.ALL || named == PIPES.get(pipe))) {
                    done[pipe] = Math.max(done[pipe], issued[pipe] - distance + 1);
                }
            }
            sources &= ~results;
            pending.complete(results, sources);
            boolean isInferred = distance == 0 || isInferred(named, instruction);
            if (instruction.product() != null && distance > 0) {
                // A product cannot name a pipe.
                out.add(sync(instruction, Subfunction.NOP, XeOperand.NULL, wait));
                distance = 0;
            }
            if (instruction.opcode().takesToken()) {
                int token = chooseToken();
                results &= ~(1 << token);
                sources &= ~(1 << token);
                pending.start(token, use);
                boolean isNamed = distance == 0 || named == ExecutionPipe.FLOAT || named == ExecutionPipe.INTEGER;
                wait = new XeDependence(isNamed ? named : ExecutionPipe.ALL, distance, TokenUse.SET, token);
            } else if (Integer.bitCount(results) == 1) {
                wait = new XeDependence(
                        isInferred ? ExecutionPipe.INFERRED : ExecutionPipe.ALL,
                        distance,
                        TokenUse.RESULT,
                        Integer.numberOfTrailingZeros(results));
                results = 0;
            } else if (Integer.bitCount(sources) == 1 && isInferred) {
                wait = new XeDependence(
                        ExecutionPipe.INFERRED, distance, TokenUse.SOURCES, Integer.numberOfTrailingZeros(sources));
                sources = 0;
            }
            awaitBefore(instruction, results, TokenUse.RESULT);
            awaitBefore(instruction, sources, TokenUse.SOURCES);
            instruction.setDependence(wait);
        }

        /** A wait without a letter goes by the types of the sources. It is used only where they all agree with the result's. */
        private static boolean isInferred(ExecutionPipe named, KernelInstruction instruction) {
            boolean agrees = instruction.opcode().isArithmetic() && pipeOf(instruction) == named;
            for (XeOperand source : instruction.sources()) {
                agrees &= pipeOf(source.type()) == named;
            }
            return agrees;
        }

        private void awaitBefore(KernelInstruction instruction, int tokens, TokenUse kind) {
            if (tokens == 0) {
                return;
            }
            boolean isOne = Integer.bitCount(tokens) == 1;
            XeDependence wait =
                    isOne ? XeDependence.onToken(kind, Integer.numberOfTrailingZeros(tokens)) : XeDependence.NONE;
            if (isOne
                    && !out.isEmpty()
                    && out.getLast().opcode().isArithmetic()
                    && out.getLast().dependence().equals(XeDependence.NONE)) {
                out.getLast().setDependence(wait);
                return;
            }
            XeOperand mask = isOne ? XeOperand.NULL : XeOperand.immediate(DataType.UD, tokens);
            out.add(sync(
                    instruction,
                    isOne ? Subfunction.NOP : kind == TokenUse.RESULT ? Subfunction.ALLWR : Subfunction.ALLRD,
                    mask,
                    wait));
        }

        private static KernelInstruction sync(
                KernelInstruction before, Subfunction function, XeOperand mask, XeDependence wait) {
            KernelInstruction sync = new KernelInstruction(XeOpcode.SYNC, 1, XeOperand.NULL, mask);
            sync.setFunction(function);
            sync.setDependence(wait);
            sync.setOrigin(before.origin());
            sync.setLiveRegisters(before.liveRegisters());
            return sync;
        }

        /** Taking a token waits for its last message, so the one used longest ago is best, and one that is free better. */
        private int chooseToken() {
            int token = nextToken;
            for (int step = 0; step < XeGpu.TOKENS && (pending.writing >> token & 1) != 0; step++) {
                token = (token + 1) % XeGpu.TOKENS;
            }
            nextToken = (token + 1) % XeGpu.TOKENS;
            return token;
        }

        private void enter(int pipe) {
            issued[pipe]++;
            for (int index = 0; index < use.readCount(); index++) {
                reads[pipe][use.read(index)] = issued[pipe];
            }
            for (int index = 0; index < use.writeCount(); index++) {
                writes[pipe][use.write(index)] = issued[pipe];
            }
        }
    }

    private static ExecutionPipe pipeOf(KernelInstruction instruction) {
        return instruction.opcode() == XeOpcode.MATH
                ? ExecutionPipe.MATH
                : pipeOf(instruction.destination().type());
    }

    private static ExecutionPipe pipeOf(DataType type) {
        return type == DataType.DF ? ExecutionPipe.LONG : type.isFloat() ? ExecutionPipe.FLOAT : ExecutionPipe.INTEGER;
    }
}
