package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.compiler.debug.FunctionDebugInfo;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Label;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.encoding.Encoder;
import dev.wavesmith.amdgpu.isa.encoding.EncodingException;
import dev.wavesmith.amdgpu.isa.encoding.Fixup;
import dev.wavesmith.amdgpu.isa.encoding.InstructionWriter;
import dev.wavesmith.amdgpu.isa.syntax.Printer;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.RelocationNumbers;
import dev.wavesmith.binary.elf.SectionData;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one function, and prints it if asked. If branches turn out not to reach, they are made long, with all those
 * that this pushes out of reach, and the function is laid out again.
 */
final class FunctionEncoder implements Function<MachineBlock, GpuOperand> {
    /** A short branch, and where its instruction starts. */
    private record BranchSite(MachineInstruction branch, MachineBlock destination, int offset) {}

    /** Few functions have more for each instruction, on average. */
    private static final long USUAL_BYTES = 7;

    private static final Label UNNAMED = new Label(".LBB");

    private final MachineFunction function;
    private final Target target;
    private final int number;
    private final SymbolNames names;
    private final Encoder encoder;
    private final InstructionWriter writer;
    private final boolean[] isBranchedTo;
    private final List<BranchSite> shortBranches = new ArrayList<>();
    private final Set<MachineInstruction> distant = new HashSet<>();

    /** The branches that an {@code s_nop} keeps from a {@linkplain Target#isFaultyBranch faulty} distance. */
    private final Set<MachineInstruction> padded = new HashSet<>();
    /** Those that lie ahead of the encoding are where the last round, or the lengthening of branches, put them. */
    private final int[] blockOffsets;
    /** Where each instruction starts, and then where the last one ends. */
    private final int[] instructionOffsets;

    /** By their numbers: the instructions whose bytes depend on where they or others lie. */
    private final BitSet placed = new BitSet();

    private int instructionNumber;
    private @Nullable LongBranches longBranches;
    private SectionData data = new SectionData();
    /** The offset that the last {@code s_getpc_b64} gave. */
    private int programCounter;

    private @Nullable AssemblyText listing;
    private @Nullable Printer printer;

    FunctionEncoder(MachineFunction function, int number, SymbolNames names, Encoder encoder) {
        this.function = function;
        this.target = function.target();
        this.number = number;
        this.names = names;
        this.encoder = encoder;
        this.writer = encoder.newWriter();
        this.blockOffsets = new int[function.blocks().size()];
        this.instructionOffsets = new int[function.instructionCount() + 1];
        this.isBranchedTo = new boolean[blockOffsets.length];
    }

    FunctionCode encode(boolean withText) {
        encodeBlocks(null);
        if (lengthenBranches()) {
            encodeBlocks(data.bytes());
        }
        for (BranchSite site : shortBranches) {
            data.bytes().patch(site.offset(), dwordsTo(site.destination(), site.offset()), Short.BYTES);
        }
        SectionData code = data;
        String text = "";
        if (withText) {
            AssemblyText out = new AssemblyText();
            listing = out;
            printer = Printer.withSigns(target);
            encodeBlocks(null);
            text = out.text().toString();
        }
        int jumpSgprs = longBranches == null ? 0 : longBranches.sgprs();
        ResourceUsage usage =
                ResourceUsage.of(function).union(new ResourceUsage(0, 0, jumpSgprs, false, false, 0, false));
        return new FunctionCode(
                function, number, usage, code, text, FunctionDebugInfo.of(function, instructionOffsets));
    }

    /** The label of a block. Only a listing needs its name. */
    @Override
    public Label apply(MachineBlock block) {
        return listing == null ? UNNAMED : new Label(".LBB" + number + "_" + block.index());
    }

    /** @param earlier the last round's bytes, which still do for most instructions */
    private void encodeBlocks(@Nullable ByteWriter earlier) {
        data = new SectionData();
        data.bytes().reserve(instructionOffsets.length * USUAL_BYTES);
        shortBranches.clear();
        instructionNumber = 0;
        int earlierStart = 0;
        for (MachineBlock block : function.blocks()) {
            blockOffsets[block.index()] = data.size();
            if (listing != null) {
                printLabel(block, listing);
            }
            for (MachineInstruction instruction : block.code()) {
                int earlierEnd = instructionOffsets[instructionNumber + 1];
                try {
                    if (earlier == null || placed.get(instructionNumber)) {
                        encodeInstruction(instruction);
                    } else {
                        data.bytes().bytes(earlier, earlierStart, earlierEnd);
                    }
                } catch (EncodingException e) {
                    throw unencodable(instruction, e);
                }
                earlierStart = earlierEnd;
                instructionOffsets[++instructionNumber] = data.size();
            }
        }
    }

    private void printLabel(MachineBlock block, AssemblyText out) {
        String label = isBranchedTo[block.index()] ? apply(block).name() + ":" : "; %bb." + block.index() + ":";
        String name = block.name();
        if (name == null || name.isEmpty()) {
            out.line(label);
        } else {
            out.line(label, "%" + Names.toText(name));
        }
    }

    private void encodeInstruction(MachineInstruction instruction) {
        MachineBlock destination = instruction.branchTarget();
        if (destination != null) {
            isBranchedTo[destination.index()] = true;
            if (longBranches != null && distant.contains(instruction)) {
                int distance = blockOffsets[destination.index()] - data.size();
                if (listing == null) {
                    longBranches.encode(instruction.opcode(), destination, distance, data.bytes());
                } else {
                    longBranches
                            .expand(instruction.opcode(), destination, distance)
                            .forEach(this::append);
                }
                return;
            }
            shortBranches.add(new BranchSite(instruction, destination, data.size()));
        }
        append(instruction.toGpu(target, this));
        if (destination != null && padded.contains(instruction)) {
            append(GpuInstruction.of(GpuOpcode.S_NOP, Immediate.of(0)));
        }
    }

    private void append(GpuInstruction instruction) {
        Fixup fixup = writer.write(instruction);
        GpuInstruction spelled = instruction;
        if (fixup != null || instruction.opcode() == GpuOpcode.S_GETPC_B64) {
            placed.set(instructionNumber);
        }
        if (fixup != null && fixup.operand() instanceof SymbolReference reference) {
            SectionData.Fixup relocation = relocate(reference, data.size() + fixup.offset());
            data.fixups().add(relocation);
            spelled = printer == null ? instruction : withSymbol(instruction, relocation);
        } else if (instruction.opcode() == GpuOpcode.S_GETPC_B64) {
            programCounter = data.size() + writer.size() * Integer.BYTES;
        }
        for (int index = 0; index < writer.size(); index++) {
            data.bytes().u32(writer.word(index));
        }
        if (printer != null && listing != null) {
            printer.print(spelled, listing.text().append('\t'));
            listing.text().append('\n');
        }
    }

    /** A relative reference is added to the result of {@code s_getpc_b64}, while the linker measures from the literal. */
    private SectionData.Fixup relocate(SymbolReference reference, int offset) {
        RelocationKind type = Objects.requireNonNull(
                RelocationNumbers.AMDGPU.kindOf(reference.kind().elfRelocation()));
        long addend = reference.addend() + (type.isAbsolute() ? 0 : offset - programCounter);
        return new SectionData.Fixup(offset, type, names.of(reference.symbol()), addend);
    }

    private static GpuInstruction withSymbol(GpuInstruction instruction, SectionData.Fixup relocation) {
        String symbol = AssemblyText.symbol(relocation.symbol());
        List<GpuOperand> operands = new ArrayList<>();
        for (GpuOperand operand : instruction.operands()) {
            operands.add(
                    operand instanceof SymbolReference old
                            ? new SymbolReference(symbol, old.kind(), relocation.addend())
                            : operand);
        }
        return new GpuInstruction(instruction.opcode(), instruction.encoding(), operands, instruction.fields());
    }

    /** Finds the branches that have to be long, and moves the blocks as they will. Returns whether there are any. */
    private boolean lengthenBranches() {
        int[] shortOffsets = blockOffsets.clone();
        int[] growths = new int[shortBranches.size()];
        for (int known = -1; known < distant.size() + padded.size(); ) {
            known = distant.size() + padded.size();
            for (int index = 0, grown = 0; index < growths.length; index++) {
                BranchSite site = shortBranches.get(index);
                int dwords = dwordsTo(site.destination(), site.offset() + grown);
                grown += growths[index];
                if (dwords != (short) dwords && distant.add(site.branch())) {
                    longBranches = longBranches == null ? new LongBranches(function, encoder) : longBranches;
                    growths[index] = longBranches.size(site.branch().opcode()) - Integer.BYTES;
                } else if (target.isFaultyBranch(dwords) && padded.add(site.branch())) {
                    growths[index] = Integer.BYTES;
                }
            }
            for (int block = 0, index = 0, grown = 0; block < shortOffsets.length; block++) {
                for (; index < growths.length && shortBranches.get(index).offset() < shortOffsets[block]; index++) {
                    grown += growths[index];
                }
                blockOffsets[block] = shortOffsets[block] + grown;
            }
        }
        return !distant.isEmpty() || !padded.isEmpty();
    }

    /** The operand of a short branch at {@code offset}. */
    private int dwordsTo(MachineBlock destination, int offset) {
        return (blockOffsets[destination.index()] - offset) / Integer.BYTES - 1;
    }

    private CompileException unencodable(MachineInstruction instruction, EncodingException cause) {
        String message = "cannot encode " + instruction.opcode() + " for " + target.gpu() + ": " + cause.getMessage();
        Instruction origin = instruction.origin();
        return origin == null || origin.isErased() ? function.function().error(message) : origin.error(message);
    }
}
