package dev.wavesmith.amdgpu.compiler.peephole;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADDC_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADD_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_GETPC_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SETPC_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SWAPPC_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_WAITCNT;

import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.frame.ScratchAccess;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.MaskOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.SymbolOperand;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.WaitCounts;
import java.util.ArrayList;
import java.util.List;

/** Replaces the pseudo-instructions that had to stay whole while instructions were being moved. */
public final class ExpandPseudoInstructions implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        for (MachineBlock block : function.blocks()) {
            if (!block.has(Unit.PSEUDO)) {
                continue;
            }
            InstructionList code = new InstructionList(block.instructions().size());
            for (MachineInstruction instruction : block.code()) {
                if (instruction.unit() != Unit.PSEUDO) {
                    code.add(instruction);
                    continue;
                }
                for (MachineInstruction replacement : expansion(instruction, function)) {
                    code.add(replacement.setOrigin(instruction.origin()));
                }
            }
            block.setInstructions(code);
        }
    }

    private static List<MachineInstruction> expansion(MachineInstruction pseudo, MachineFunction function) {
        return switch (pseudo.opcode()) {
            case SYMBOL_ADDRESS ->
                address(pseudo.registers(0), ((SymbolOperand) pseudo.operand(1)).reference(), function.target());
            case CALL -> List.of(withSources(S_SWAPPC_B64, pseudo, Convention.RETURN_ADDRESS));
            // A shader with results runs on into the code that the driver puts behind it.
            case RETURN ->
                List.of(
                        Convention.isEntry(function.function())
                                ? new MachineInstruction(
                                        S_WAITCNT,
                                        Bits.of(new WaitCounts(0, 0, 0)
                                                .pack(function.target().gpu())))
                                : withSources(S_SETPC_B64, pseudo));
            case CHAIN, CHAIN_WITH_VGPRS -> chain(pseudo, function.target());
            case PASS_DESCRIPTOR ->
                function.frame().usesScratch()
                        ? ScratchAccess.moveDescriptor(Convention.CHAIN_DESCRIPTOR, Convention.SCRATCH_DESCRIPTOR)
                        : List.of();
            case BARRIER, KEEP_ALIVE, SCHEDULE_BARRIER, SCHEDULE_GROUP, SCHEDULE_STRATEGY -> List.of();
            case ASYNC_MARK, WAIT_ASYNC_MARK, WAIT_LDS_LOADS -> List.of(pseudo); // For InsertWaits.
            default -> throw new IllegalStateException(pseudo.opcode() + " is left over");
        };
    }

    /** Nothing runs after it, so a fallback may go through EXEC and VCC. */
    private static List<MachineInstruction> chain(MachineInstruction pseudo, Target target) {
        MaskOpcodes masks = MaskOpcodes.of(target);
        List<MachineInstruction> code = new ArrayList<>();
        Registers destination = pseudo.registers(0);
        if (pseudo.opcode() == GpuOpcode.CHAIN) {
            code.add(new MachineInstruction(masks.move(), Registers.exec(target), pseudo.operand(1)));
        } else {
            destination = new Registers(Bank.SGPR, Units.VCC, 2);
            code.add(new MachineInstruction(GpuOpcode.S_ALLOC_VGPR, pseudo.operand(2)));
            code.add(new MachineInstruction(
                    masks.select(), Registers.exec(target), pseudo.operand(1), pseudo.operand(3)));
            code.add(
                    new MachineInstruction(GpuOpcode.S_CSELECT_B64, destination, pseudo.operand(0), pseudo.operand(4)));
        }
        MachineInstruction jump = new MachineInstruction(S_SETPC_B64, destination);
        for (int index = pseudo.opcode().operandCount(); index < pseudo.operandCount(); index++) {
            jump.alsoReading(pseudo.registers(index));
        }
        code.add(jump);
        return code;
    }

    private static MachineInstruction withSources(GpuOpcode opcode, MachineInstruction pseudo, Operand... results) {
        MachineInstruction instruction = new MachineInstruction(opcode, results);
        for (int index = pseudo.resultCount(); index < pseudo.operandCount(); index++) {
            instruction.alsoReading(pseudo.registers(index));
        }
        return instruction;
    }

    /** The encoder adds how far each literal is from the address that {@code s_getpc_b64} gives. */
    private static List<MachineInstruction> address(Registers result, SymbolReference symbol, Target target) {
        SymbolReference.Kind highKind = symbol.kind() == SymbolReference.Kind.REL32_LO
                ? SymbolReference.Kind.REL32_HI
                : SymbolReference.Kind.GOTPCREL32_HI;
        SymbolOperand low = new SymbolOperand(new SymbolReference(symbol.symbol(), symbol.kind(), 0));
        SymbolOperand high = new SymbolOperand(new SymbolReference(symbol.symbol(), highKind, 0));
        List<MachineInstruction> code = new ArrayList<>();
        code.add(new MachineInstruction(S_GETPC_B64, result));
        if (target.has(Feature.GETPC_ZERO_EXTENDS)) {
            code.add(new MachineInstruction(GpuOpcode.S_SEXT_I32_I16, result.dword(1), result.dword(1)));
        }
        code.add(new MachineInstruction(S_ADD_U32, result.dword(0), result.dword(0), low));
        code.add(new MachineInstruction(S_ADDC_U32, result.dword(1), result.dword(1), high));
        return code;
    }
}
