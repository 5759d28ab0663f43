package dev.wavesmith.intel.compiler.registers;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelPass;
import dev.wavesmith.intel.compiler.mir.VirtualRegister;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOperand;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each virtual register its place. It first goes through the code and round the register file, so that a register is
 * used again as late as possible and the scheduler is free. If that leaves no room for something wide, the widest go first.
 * If that fails too, some are spilled.
 */
public final class AllocateRegisters implements KernelPass {
    /** The header stays in the first register. */
    private static final int AVAILABLE = XeGpu.REGISTERS - 1;
    /** What spilling leaves for the values that it loads, and how much more on each further try. */
    private static final int SPILL_MARGIN = 6;

    /** With so much live, a narrower thread is better than any spilling. */
    private static final int HOPELESS = 2 * XeGpu.REGISTERS;

    @Override
    public void run(KernelCode code) {
        SpillRegisters spiller = new SpillRegisters(code);
        for (int limit = AVAILABLE - SPILL_MARGIN; limit > 0; limit -= SPILL_MARGIN) {
            XeLifetimes lifetimes = new XeLifetimes(code);
            int pressure = Arrays.stream(lifetimes.pressure()).max().orElse(0);
            code.resources().notePressure(pressure + 1);
            if (pressure <= AVAILABLE && place(code, lifetimes)) {
                return;
            }
            if (code.mayNarrow() && pressure > HOPELESS) {
                code.setAbandoned(true);
                return;
            }
            spiller.spill(lifetimes, limit);
        }
        throw new IllegalStateException("the registers of '" + code.kernel().name() + "' do not fit");
    }

    private static boolean place(KernelCode code, XeLifetimes lifetimes) {
        List<VirtualRegister> order = lifetimes.inOrder(code);
        int[] places = new Placement(lifetimes, code.registers().size(), true).of(order);
        if (places == null) {
            order.sort(Comparator.comparingInt(register -> -register.registers()));
            places = new Placement(lifetimes, code.registers().size(), false).of(order);
        }
        if (places == null) {
            return false;
        }
        int[] pressure = lifetimes.pressure();
        for (KernelBlock block : code.blocks()) {
            for (int index = 0; index < block.instructions().size(); index++) {
                block.instructions().get(index).setLiveRegisters(pressure[block.start() + index] + 1);
            }
        }
        int[] chosen = places;
        code.rewrite(operand -> operand.at(
                XeOperand.File.GENERAL,
                chosen[operand.number()] + operand.offset() / XeGpu.REGISTER_BYTES,
                operand.offset() % XeGpu.REGISTER_BYTES));
        return true;
    }

    /** One try. A set of registers is two words. */
    private static final class Placement {
        private final XeLifetimes lifetimes;
        private final boolean goesRound;
        private final long[] lowTaken;
        private final long[] highTaken;
        private final int[] places;
        private long low;
        private long high;
        private int next = 1;

        Placement(XeLifetimes lifetimes, int registers, boolean goesRound) {
            this.lifetimes = lifetimes;
            this.goesRound = goesRound;
            lowTaken = new long[lifetimes.positions];
            highTaken = new long[lifetimes.positions];
            places = new int[registers];
        }

        int @Nullable [] of(List<VirtualRegister> order) {
            for (VirtualRegister register : order) {
                if (register.home() >= 0) {
                    take(register, register.home());
                }
            }
            for (VirtualRegister register : order) {
                int place = register.home() >= 0 ? register.home() : find(register);
                if (place < 0) {
                    return null;
                }
                take(register, place);
            }
            return places;
        }

        private int find(VirtualRegister register) {
            int size = register.registers();
            // The places at which the register cannot start.
            long lowBarred = 1;
            long highBarred = size == 1 ? 0 : -1L << (Long.SIZE - size + 1);
            for (int step = 0; step < size; step++) {
                int unit = lifetimes.firstUnit(register) + step;
                low = 0;
                high = 0;
                collect(lifetimes.starts[unit], lifetimes.ends[unit] + 1);
                collect(lifetimes.calleeStart, lifetimes.crossesCall[unit] ? lifetimes.positions : 0);
                lowBarred |= step == 0 ? low : low >>> step | high << (Long.SIZE - step);
                highBarred |= high >>> step;
            }
            int place = firstFree(~lowBarred, ~highBarred, goesRound ? next : 0);
            place = place < 0 ? firstFree(~lowBarred, ~highBarred, 0) : place;
            next = (place + size) % XeGpu.REGISTERS;
            return place;
        }

        private static int firstFree(long lowFree, long highFree, int from) {
            long lowRest = from < Long.SIZE ? lowFree & -1L << from : 0;
            long highRest = from < Long.SIZE ? highFree : highFree & -1L << from;
            return lowRest != 0
                    ? Long.numberOfTrailingZeros(lowRest)
                    : highRest != 0 ? Long.SIZE + Long.numberOfTrailingZeros(highRest) : -1;
        }

        private void collect(int from, int to) {
            long lows = 0;
            long highs = 0;
            for (int position = from; position < to; position++) {
                lows |= lowTaken[position];
                highs |= highTaken[position];
            }
            low |= lows;
            high |= highs;
        }

        private void take(VirtualRegister register, int place) {
            places[register.number()] = place;
            for (int step = 0; step < register.registers(); step++) {
                int unit = lifetimes.firstUnit(register) + step;
                mark(place + step, lifetimes.starts[unit], lifetimes.ends[unit] + 1);
                mark(place + step, lifetimes.calleeStart, lifetimes.crossesCall[unit] ? lifetimes.positions : 0);
            }
        }

        private void mark(int register, int from, int to) {
            long[] taken = register < Long.SIZE ? lowTaken : highTaken;
            for (int position = from; position < to; position++) {
                taken[position] |= 1L << register;
            }
        }
    }
}
