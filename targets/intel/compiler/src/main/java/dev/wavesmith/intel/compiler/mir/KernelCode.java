package dev.wavesmith.intel.compiler.mir;

import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.syntax.XePrinter;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A kernel, followed by the functions that it calls, each after all its callers. */
public final class KernelCode {
    public final Function kernel;
    public final int channels;
    public final List<KernelBlock> blocks = new ArrayList<>();
    public final List<VirtualRegister> registers = new ArrayList<>();
    public final KernelResources resources;
    /** The branches that channels may take apart. */
    public final List<Instruction> divergentBranches = new ArrayList<>();
    /** The block that a thread skips if the hardware has loaded its local ids. */
    public @Nullable KernelBlock idLoader;

    /** Whether there will be another try with fewer channels if this one spills much; and whether that is clear already. */
    public boolean mayNarrow;

    public boolean isAbandoned;

    public KernelCode(Function kernel, int channels) {
        this.kernel = kernel;
        this.channels = channels;
        resources = new KernelResources(kernel, channels);
    }

    /** The kernel's name as text. In the IR each character is a byte. */
    public String name() {
        return Names.toText(kernel.name());
    }

    /** The first block that every thread runs. */
    public KernelBlock entry() {
        return blocks.get(idLoader == null ? 0 : 1);
    }

    public VirtualRegister newRegister(int bytes, boolean isAligned) {
        VirtualRegister register = new VirtualRegister(registers.size(), bytes, isAligned);
        registers.add(register);
        return register;
    }

    public VirtualRegister registerOf(XeOperand operand) {
        return registers.get(operand.number());
    }

    public static boolean isVirtual(XeOperand operand) {
        return operand.file() == XeOperand.File.VIRTUAL;
    }

    /** Gives blocks and loops their positions, and returns the number of instructions. */
    public int number() {
        for (KernelBlock block : blocks) {
            for (KernelBlock.Span loop = block.loop; loop != null && loop.first >= 0; loop = loop.parent) {
                loop.first = -1;
            }
        }
        int position = 0;
        for (KernelBlock block : blocks) {
            block.start = position;
            position += block.instructions.size();
            for (KernelBlock.Span loop = block.loop; loop != null; loop = loop.parent) {
                loop.first = loop.first < 0 ? block.start : loop.first;
                loop.last = position - 1;
            }
        }
        return position;
    }

    /** Replaces each virtual operand. */
    public void rewrite(UnaryOperator<XeOperand> replacement) {
        for (KernelBlock block : blocks) {
            for (KernelInstruction instruction : block.instructions) {
                for (int index = 0; index < instruction.operandCount(); index++) {
                    if (isVirtual(instruction.operand(index))) {
                        instruction.setOperand(index, replacement.apply(instruction.operand(index)));
                    }
                }
            }
        }
    }

    @Override
    public String toString() {
        Map<@Nullable KernelBlock, String> labels = new HashMap<>();
        blocks.forEach(block -> labels.put(block, "B" + labels.size()));
        StringBuilder text = new StringBuilder("// " + name() + ", " + channels + " channels\n");
        for (KernelBlock block : blocks) {
            text.append(labels.get(block)).append(":\n");
            for (KernelInstruction instruction : block.instructions) {
                String jump = labels.getOrDefault(instruction.jumpBlock, "");
                String target = labels.getOrDefault(instruction.targetBlock, "");
                text.append('\t')
                        .append(XePrinter.print(instruction, jump, target))
                        .append('\n');
            }
        }
        return text.toString();
    }
}
