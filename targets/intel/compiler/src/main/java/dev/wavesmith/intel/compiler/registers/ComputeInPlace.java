package dev.wavesmith.intel.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelPass;
import dev.wavesmith.intel.compiler.mir.VirtualRegister;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOperand;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Removes a copy by computing its source where it goes: into a phi's register, or into a part of a message. Nothing may
 * touch that place from the source's first write to the copy, nor write it while the source is still read.
 */
public final class ComputeInPlace implements KernelPass {
    private record Reference(int position, KernelBlock block, KernelInstruction instruction, int index) {
        XeOperand operand() {
            return instruction.operand(index);
        }

        boolean overlaps(int start, int end) {
            return operand().offset() < end && operand().offset() + instruction.extent(index) > start;
        }
    }

    /** A register with more references than this is left alone, which bounds the time for each copy. */
    private static final int MOST_REFERENCES = 200;

    @Override
    public void run(KernelCode code) {
        code.number();
        List<@Nullable List<Reference>> references =
                new ArrayList<>(Collections.nCopies(code.registers().size(), null));
        List<Reference> copies = new ArrayList<>();
        for (KernelBlock block : code.blocks()) {
            int position = block.start();
            for (KernelInstruction instruction : block.instructions()) {
                if (isWholeCopy(instruction, code)) {
                    copies.add(new Reference(position, block, instruction, 0));
                    references.set(instruction.destination().number(), new ArrayList<>(4));
                    references.set(instruction.source(0).number(), new ArrayList<>(4));
                }
                position++;
            }
        }
        collect(code, references);
        for (Reference copy : copies) {
            if (isWholeCopy(copy.instruction, code)) {
                merge(copy, code, references);
            }
        }
        for (KernelBlock block : code.blocks()) {
            block.instructions().removeIf(ComputeInPlace::copiesToItself);
        }
    }

    private static void collect(KernelCode code, List<@Nullable List<Reference>> references) {
        for (KernelBlock block : code.blocks()) {
            int position = block.start();
            for (KernelInstruction instruction : block.instructions()) {
                for (int index = 0; index < instruction.operandCount(); index++) {
                    XeOperand operand = instruction.operand(index);
                    if (KernelCode.isVirtual(operand)
                            && references.get(operand.number()) instanceof List<Reference> list) {
                        list.add(new Reference(position, block, instruction, index));
                    }
                }
                position++;
            }
        }
    }

    private static boolean keepsLayout(KernelInstruction copy) {
        XeOperand source = copy.source(0);
        return KernelCode.isVirtual(source)
                && KernelCode.isVirtual(copy.destination())
                && (copy.channels() == 1
                        || (source.rowStride() == 1 && copy.destination().rowStride() == 1));
    }

    private static boolean copiesToItself(KernelInstruction copy) {
        return copy.isCopy()
                && keepsLayout(copy)
                && copy.source(0).number() == copy.destination().number()
                && copy.source(0).offset() == copy.destination().offset();
    }

    private static boolean isWholeCopy(KernelInstruction copy, KernelCode code) {
        if (!copy.isCopy() || !keepsLayout(copy)) {
            return false;
        }
        VirtualRegister source = code.registerOf(copy.source(0));
        VirtualRegister destination = code.registerOf(copy.destination());
        return source != destination
                && !source.isPinned()
                && !destination.isPinned()
                && copy.extent(1) == source.bytes()
                && (!source.isAligned() || copy.destination().offset() % XeGpu.REGISTER_BYTES == 0)
                // A message writes whole registers.
                && (!source.isAligned() || copy.channels() > 1 || destination.bytes() == source.bytes());
    }

    private static void merge(Reference copy, KernelCode code, List<@Nullable List<Reference>> references) {
        VirtualRegister source = code.registerOf(copy.instruction.source(0));
        VirtualRegister destination = code.registerOf(copy.operand());
        List<Reference> own = requireNonNull(references.get(source.number()));
        List<Reference> others = requireNonNull(references.get(destination.number()));
        if (own.size() + others.size() > MOST_REFERENCES || !isSafe(copy, own, others, destination)) {
            return;
        }
        int shift = copy.operand().offset();
        for (Reference reference : own) {
            XeOperand operand = reference.operand();
            reference.instruction.setOperand(
                    reference.index, operand.at(operand.file(), destination.number(), operand.offset() + shift));
        }
        others.addAll(own);
        destination.setAligned(destination.isAligned() || source.isAligned());
        destination.setCarried(destination.isCarried() || source.isCarried());
    }

    private static boolean isSafe(
            Reference copy, List<Reference> own, List<Reference> others, VirtualRegister destination) {
        Reference first = copy;
        int last = copy.position;
        for (Reference reference : own) {
            if (reference.index == 0 && reference.position > copy.position) {
                return false;
            }
            first = reference.position < first.position
                            || (reference.position == first.position && reference.index == 0)
                    ? reference
                    : first;
            last = Math.max(last, reference.position);
            for (KernelBlock.Span loop = reference.block.loop();
                    loop != null && loop.first() > copy.position;
                    loop = loop.parent()) {
                last = Math.max(last, loop.last());
            }
        }
        if (first.block.loop() != copy.block.loop() || first.index != 0 || first == copy) {
            return false;
        }
        int start = copy.operand().offset();
        int end = start + copy.instruction.extent(0);
        boolean wasUsed = false;
        boolean isReadLater = false;
        for (Reference other : others) {
            if (sharesMessage(other, copy.instruction.source(0))) {
                return false;
            }
            if (other.instruction == copy.instruction || !other.overlaps(start, end)) {
                continue;
            }
            boolean isBetween = other.position > first.position
                    && (other.index == 0 ? other.position <= last : other.position < copy.position);
            if (isBetween || (other.position == first.position && !isReadFirst(other, first, start))) {
                return false;
            }
            wasUsed |= other.position <= first.position;
            isReadLater |= other.position > copy.position;
        }
        // Channels that leave a loop between the two blocks may still need the old value.
        return first.block == copy.block || !destination.isCarried() || !wasUsed || !isReadLater;
    }

    /** The parts of a message must not overlap. */
    private static boolean sharesMessage(Reference other, XeOperand source) {
        if (other.instruction.message() == null || other.index == 0) {
            return false;
        }
        XeOperand part = other.instruction.operand(other.index == 1 ? 2 : 1);
        return KernelCode.isVirtual(part) && part.number() == source.number();
    }

    /** Whether each channel of an instruction reads the very element that it is about to write. */
    private static boolean isReadFirst(Reference read, Reference write, int shift) {
        KernelInstruction instruction = read.instruction;
        return instruction.opcode().isArithmetic()
                && !instruction.isMacro()
                && instruction.table() == null
                && (instruction.channels() == 1
                        || (read.operand().offset() == write.operand().offset() + shift
                                && read.operand().distance(1) == write.operand().distance(1)));
    }
}
