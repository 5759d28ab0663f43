package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Function;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The machine code of one IR function, with its blocks in the order in which they are laid out. */
public final class MachineFunction {
    private final Function function;
    private final Target target;
    private final FunctionLimits limits;
    private final ScratchTables scratch;
    private final Frame frame = new Frame();
    private List<MachineBlock> blocks = new ArrayList<>();
    private KernelInputs inputs = KernelInputs.NONE;
    private ValueOrigins valueOrigins = new ValueOrigins();
    /** By virtual unit: the whole register that it belongs to. By physical unit: the first that was asked for. */
    private Registers[] wholes = new Registers[Units.FIRST_VIRTUAL];

    private int unitCount = Units.FIRST_VIRTUAL;
    private @Nullable Liveness liveness;
    private int @Nullable [] peakPressure;
    private boolean hasLaneModes;
    private Runnable cancellationCheck = () -> {};

    public MachineFunction(Function function, Target target) {
        this(function, target, new ScratchTables());
    }

    /** Functions that one thread takes through the passes together may share their scratch tables. */
    public MachineFunction(Function function, Target target, ScratchTables scratch) {
        this.scratch = scratch;
        this.function = function;
        this.target = target;
        this.limits = FunctionLimits.of(function, target);
    }

    /** Gives long passes a check to run, which throws if the result is no longer wanted. */
    public void setCancellationCheck(Runnable check) {
        cancellationCheck = check;
    }

    public void checkCancelled() {
        cancellationCheck.run();
    }

    public Function function() {
        return function;
    }

    public Target target() {
        return target;
    }

    public FunctionLimits limits() {
        return limits;
    }

    public ScratchTables scratch() {
        return scratch;
    }

    /** A {@linkplain ScratchTables scratch table} with a zero for each unit. */
    public int[] tableByUnit() {
        return scratch.zeros(unitCount);
    }

    public Frame frame() {
        return frame;
    }

    /** Whether an instruction may have a {@link LaneMode}, discard lanes, or ask which are alive. */
    public boolean hasLaneModes() {
        return hasLaneModes;
    }

    public void markLaneModes() {
        hasLaneModes = true;
    }

    public KernelInputs inputs() {
        return inputs;
    }

    public void setInputs(KernelInputs kernelInputs) {
        inputs = kernelInputs;
    }

    /** Empty unless the function has debug information. */
    public ValueOrigins valueOrigins() {
        return valueOrigins;
    }

    public void setValueOrigins(ValueOrigins origins) {
        valueOrigins = origins;
    }

    /** Only {@link #append} and {@link #setBlocks} may change these. */
    public List<MachineBlock> blocks() {
        return blocks;
    }

    public MachineBlock entry() {
        return blocks.getFirst();
    }

    public int instructionCount() {
        int count = 0;
        for (MachineBlock block : blocks) {
            count += block.instructions().size();
        }
        return count;
    }

    /** Whether any instruction has this flag. */
    public boolean has(Flag flag) {
        for (MachineBlock block : blocks) {
            for (MachineInstruction instruction : block.code()) {
                if (instruction.is(flag)) {
                    return true;
                }
            }
        }
        return false;
    }

    public void append(MachineBlock block) {
        block.setIndex(blocks.size());
        blocks.add(block);
        forgetLiveness();
    }

    /** Lays out these blocks in place of the present ones, and numbers them. */
    public void setBlocks(List<MachineBlock> layout) {
        blocks = new ArrayList<>(layout.size());
        for (MachineBlock block : layout) {
            append(block);
        }
    }

    /** By block index: the indices of the blocks from which the values of a bank may come. */
    public IntLists predecessors(Bank bank) {
        IntLists predecessors = new IntLists(blocks.size(), 2 * blocks.size());
        for (MachineBlock block : blocks) {
            for (MachineBlock successor : block.successors(bank)) {
                predecessors.add(successor.index(), block.index());
            }
        }
        return predecessors;
    }

    /** By block index: the blocks from which the program counter may come. */
    public List<List<MachineBlock>> wavePredecessors() {
        List<List<MachineBlock>> predecessors = new ArrayList<>(blocks.size());
        for (int index = 0; index < blocks.size(); index++) {
            predecessors.add(new ArrayList<>(2));
        }
        for (MachineBlock block : blocks) {
            for (MachineBlock successor : block.waveSuccessors()) {
                predecessors.get(successor.index()).add(block);
            }
        }
        return predecessors;
    }

    /**
     * It is kept until a register or a block is added, or {@link #forgetLiveness} is called. So a pass may reorder a
     * block, but must say if it makes a register live at the end of one where it was not.
     */
    public Liveness liveness() {
        if (liveness == null) {
            liveness = new Liveness(this);
        }
        return liveness;
    }

    public void forgetLiveness() {
        liveness = null;
        peakPressure = null;
    }

    /** The most virtual dwords of a bank that are live at once. It is kept as the liveness is, or until code is reordered. */
    @SuppressWarnings("EnumOrdinal")
    public int peakPressure(Bank bank) {
        if (peakPressure == null) {
            peakPressure = new RegisterPressure(this).peaksOfAll();
        }
        return peakPressure[bank.ordinal()];
    }

    /** Takes the peaks of a new order from a pass that has counted all of it. */
    public void noteReordering(RegisterPressure passed) {
        peakPressure = passed.peaks();
    }

    public void noteReordering() {
        peakPressure = null;
    }

    /** Keeps the liveness through coalescing; {@code units} gives the unit that each has become. */
    public void mergeLiveness(int[] units) {
        liveness().merge(units);
        peakPressure = null;
    }

    /** A new virtual register. */
    public Registers newRegisters(Bank bank, int dwords) {
        Registers whole = new Registers(bank, unitCount(), dwords);
        unitCount += dwords;
        forgetLiveness();
        if (unitCount > wholes.length) {
            Registers[] more = new Registers[2 * unitCount];
            System.arraycopy(wholes, 0, more, 0, wholes.length);
            wholes = more;
        }
        for (int unit = whole.unit(); unit < unitCount; unit++) {
            wholes[unit] = whole;
        }
        return whole;
    }

    /** Physical or virtual registers from {@code unit} on. Operands share one object where that is at hand. */
    public Registers registers(int unit, int dwords) {
        Registers known = wholes[unit];
        if (known != null && known.unit() == unit && known.dwords() == dwords) {
            return known;
        }
        Registers registers = new Registers(bank(unit), unit, dwords);
        if (known == null) {
            wholes[unit] = registers;
        }
        return registers;
    }

    /** The virtual register that a unit is a dword of. */
    public Registers whole(int unit) {
        return wholes[unit];
    }

    public Bank bank(int unit) {
        return unit < Units.FIRST_VIRTUAL ? Units.bank(unit) : whole(unit).bank();
    }

    /** The number of units, physical and virtual. */
    public int unitCount() {
        return unitCount;
    }
}
