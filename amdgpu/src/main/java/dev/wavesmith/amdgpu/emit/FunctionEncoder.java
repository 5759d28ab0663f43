package dev.wavesmith.amdgpu.emit;

import dev.wavesmith.amdgpu.debug.FunctionDebugInfo;
import dev.wavesmith.amdgpu.mir.MachineBlock;
import dev.wavesmith.amdgpu.mir.MachineFunction;
import dev.wavesmith.amdgpu.mir.MachineInstruction;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.binary.elf.AmdgpuRelocation;
import dev.wavesmith.binary.elf.SectionData;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Names;
import dev.wavesmith.isa.GpuInstruction;
import dev.wavesmith.isa.GpuOpcode;
import dev.wavesmith.isa.GpuOperand;
import dev.wavesmith.isa.Label;
import dev.wavesmith.isa.SymbolReference;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.encoding.EncodedInstruction;
import dev.wavesmith.isa.encoding.Encoder;
import dev.wavesmith.isa.encoding.EncodingException;
import dev.wavesmith.isa.encoding.Fixup;
import dev.wavesmith.isa.syntax.Printer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one function, and prints it if asked. Where a branch turns out not to reach, it is made long and the function
 * is encoded again, until no block moves.
 */
final class FunctionEncoder implements Function<MachineBlock, GpuOperand> {
    /** A short branch, and where its instruction starts. */
    private record BranchSite(MachineInstruction branch, MachineBlock destination, int offset) {}

    private final MachineFunction function;
    private final Target target;
    private final int number;
    private final SymbolNames names;
    private final Encoder encoder;
    private final boolean[] isBranchedTo;
    private final List<BranchSite> shortBranches = new ArrayList<>();
    private final Set<MachineInstruction> distant = new HashSet<>();
    /** From the last round of encoding. */
    private int[] blockOffsets;
    /** Where each instruction starts, and then where the last one ends. */
    private final int[] instructionOffsets;

    private @Nullable LongBranches longBranches;
    private SectionData data = new SectionData();
    /** The offset that the last {@code s_getpc_b64} gave. */
    private int programCounter;

    private @Nullable AssemblyText listing;
    private @Nullable Printer printer;

    FunctionEncoder(MachineFunction function, int number, SymbolNames names) {
        this.function = function;
        this.target = function.target();
        this.number = number;
        this.names = names;
        this.encoder = new Encoder(target);
        this.blockOffsets = new int[function.blocks().size()];
        int instructions = 0;
        for (MachineBlock block : function.blocks()) {
            instructions += block.instructions().size();
        }
        this.instructionOffsets = new int[instructions + 1];
        this.isBranchedTo = new boolean[blockOffsets.length];
    }

    FunctionCode encode(boolean withText) {
        boolean moved = encodeBlocks();
        while (!resolveBranches() || (moved && !distant.isEmpty())) {
            moved = encodeBlocks();
        }
        SectionData code = data;
        String text = "";
        if (withText) {
            AssemblyText out = new AssemblyText();
            listing = out;
            printer = new Printer(target);
            encodeBlocks();
            text = out.text().toString();
        }
        int jumpSgprs = longBranches == null ? 0 : longBranches.sgprs();
        ResourceUsage usage =
                ResourceUsage.of(function).union(new ResourceUsage(0, 0, jumpSgprs, false, false, 0, false));
        return new FunctionCode(
                function, number, usage, code, text, FunctionDebugInfo.of(function, instructionOffsets));
    }

    /** The label of a block. */
    @Override
    public Label apply(MachineBlock block) {
        return new Label(".LBB" + number + "_" + block.index());
    }

    /** Returns whether any block has moved since the last round. */
    private boolean encodeBlocks() {
        data = new SectionData();
        shortBranches.clear();
        int[] offsets = new int[blockOffsets.length];
        int encoded = 0;
        for (MachineBlock block : function.blocks()) {
            offsets[block.index()] = data.size();
            if (listing != null) {
                printLabel(block, listing);
            }
            for (MachineInstruction instruction : block.instructions()) {
                try {
                    encodeInstruction(instruction);
                } catch (EncodingException e) {
                    throw unencodable(instruction, e);
                }
                instructionOffsets[++encoded] = data.size();
            }
        }
        boolean moved = !Arrays.equals(offsets, blockOffsets);
        blockOffsets = offsets;
        return moved;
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
                for (GpuInstruction part : longBranches.expand(instruction.opcode(), destination, distance)) {
                    append(part);
                }
                return;
            }
            shortBranches.add(new BranchSite(instruction, destination, data.size()));
        }
        append(instruction.toGpu(target, this));
    }

    private void append(GpuInstruction instruction) {
        EncodedInstruction encoded = encoder.encode(instruction);
        Fixup fixup = encoded.fixup();
        GpuInstruction spelled = instruction;
        if (fixup != null && fixup.operand() instanceof SymbolReference reference) {
            SectionData.Fixup relocation = relocate(reference, data.size() + fixup.offset());
            data.fixups().add(relocation);
            spelled = printer == null ? instruction : withSymbol(instruction, relocation);
        } else if (instruction.opcode() == GpuOpcode.S_GETPC_B64) {
            programCounter = data.size() + encoded.size();
        }
        for (int word : encoded.words()) {
            data.bytes().u32(word);
        }
        if (printer != null && listing != null) {
            printer.print(spelled, listing.text().append('\t'));
            listing.text().append('\n');
        }
    }

    /** A relative reference is added to the result of {@code s_getpc_b64}, while the linker measures from the literal. */
    private SectionData.Fixup relocate(SymbolReference reference, int offset) {
        AmdgpuRelocation type = Objects.requireNonNull(
                AmdgpuRelocation.withNumber(reference.kind().elfRelocation()));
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

    /** Fills in the short branches, and returns whether all of them reach. */
    private boolean resolveBranches() {
        int known = distant.size();
        for (BranchSite site : shortBranches) {
            int dwords = (blockOffsets[site.destination().index()] - site.offset()) / Integer.BYTES - 1;
            if (dwords == (short) dwords) {
                data.bytes().patch(site.offset(), dwords, Short.BYTES);
            } else {
                distant.add(site.branch());
            }
        }
        if (longBranches == null && !distant.isEmpty()) {
            longBranches = new LongBranches(function);
        }
        return distant.size() == known;
    }

    private CompileException unencodable(MachineInstruction instruction, EncodingException cause) {
        String message = "cannot encode " + instruction.opcode() + " for " + target.gpu() + ": " + cause.getMessage();
        Instruction origin = instruction.origin();
        return origin == null || origin.isErased() ? function.function().error(message) : origin.error(message);
    }
}
