package dev.wavesmith.amdgpu.compiler.frame;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADDC_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADD_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_AND_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_GETPC_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LOAD_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LOAD_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B32;

import dev.wavesmith.amdgpu.compiler.abi.FunctionAttribute;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.SymbolOperand;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.internal.Marker;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds the scratch descriptor in an entry point that the hardware gives none. PAL keeps one in its global table,
 * Mesa passes the base address, and any other driver patches that into the code.
 *
 * <p>The descriptor's registers hold inputs at first, so it is built after they have been copied out. Until then M0 and
 * VCC keep the two inputs that it needs.
 */
final class ScratchDescriptor {
    private static final Registers DESCRIPTOR = Convention.SCRATCH_DESCRIPTOR;
    private static final Registers TABLE_LOW = new Registers(Bank.SGPR, Units.VCC, 1);

    // Where the hardware merges two stages, eight system SGPRs come first.
    private static final int MERGED_WAVE_OFFSET = 5;
    private static final int MERGED_FIRST_USER_SGPR = 8;

    /** The table's second descriptor is for compute shaders. */
    private static final int COMPUTE_ENTRY_OFFSET = 16;

    // The last dword: swizzling by lane, with a stride of 32 or 64.
    private static final int STRIDE_64_BIT = 21;
    private static final int ADDS_LANE_STRIDE_32 = 1 << 23 | 1 << 22;
    private static final int DWORD_ELEMENTS = 1 << 19 | 0xf << 12;
    private static final int RAW_FLOAT_RESOURCE = 3 << 28 | 1 << 24 | 22 << 12;

    private final MachineFunction function;
    private final Target target;
    private final CallingConvention convention;
    private final List<MachineInstruction> code = new ArrayList<>();

    ScratchDescriptor(MachineFunction function) {
        this.function = function;
        this.target = function.target();
        this.convention = function.function().callingConvention();
    }

    static boolean isNeededBy(MachineFunction entryPoint) {
        return entryPoint.frame().usesScratch()
                && Convention.usesScratchDescriptor(entryPoint.target())
                && !entryPoint.inputs().has(Input.SCRATCH_DESCRIPTOR);
    }

    void insert() {
        Platform.Os os = Platform.of(function.function().module()).os();
        List<MachineInstruction> entry = function.entry().instructions();
        if (os == Platform.Os.PAL) {
            loadFromTable();
        } else if (os == Platform.Os.MESA) {
            buildFromImplicitBuffer();
        } else {
            buildFromRelocations();
        }
        add(S_ADD_U32, DESCRIPTOR.dword(0), DESCRIPTOR.dword(0), Registers.M0);
        add(S_ADDC_U32, DESCRIPTOR.dword(1), DESCRIPTOR.dword(1), Bits.ZERO);
        entry.addAll(afterInputCopies(entry), code);
        entry.addFirst(new MachineInstruction(S_MOV_B32, Registers.M0, waveOffset()));
        if (os == Platform.Os.PAL) {
            entry.addFirst(new MachineInstruction(
                    S_MOV_B32, TABLE_LOW, Registers.sgpr(isMerged() ? MERGED_FIRST_USER_SGPR : 0, 1)));
        }
    }

    /** The registers are reserved, so a move that reads them can only be that of an input. */
    static int afterInputCopies(List<MachineInstruction> entry) {
        int end = entry.size();
        while (end > 0 && !isInputCopy(entry.get(end - 1))) {
            end--;
        }
        return end;
    }

    private static boolean isInputCopy(MachineInstruction instruction) {
        return (instruction.unit() == Unit.SALU || instruction.unit() == Unit.VALU) && instruction.reads(DESCRIPTOR);
    }

    private boolean isMerged() {
        return target.has(Feature.MERGED_SHADER_STAGES)
                && (convention == CallingConvention.AMDGPU_HS || convention == CallingConvention.AMDGPU_GS);
    }

    /** A shader's offset follows its scalar arguments. */
    private Registers waveOffset() {
        if (convention.isKernel()) {
            return function.inputs().registers(Input.SCRATCH_WAVE_OFFSET);
        }
        DataLayout layout = function.function().module().dataLayout();
        long scalars = Convention.leadingSgprs(function.function());
        for (Argument argument : function.function().arguments()) {
            scalars += argument.attributes().has(Marker.INREG)
                    ? Math.ceilDiv(layout.bits(argument.type()), Integer.SIZE)
                    : 0;
        }
        return Registers.sgpr(isMerged() ? MERGED_WAVE_OFFSET : (int) scalars, 1);
    }

    /** The table is in the same four gigabytes as the code, unless an attribute says where. */
    private void loadFromTable() {
        Registers table = DESCRIPTOR.part(0, 2);
        Integer high = FunctionAttribute.GLOBAL_TABLE_HIGH_BITS.bits(function.function());
        if (high == null) {
            add(S_GETPC_B64, table);
        } else {
            add(S_MOV_B32, table.dword(1), Bits.of(high.intValue()));
        }
        add(S_MOV_B32, table.dword(0), TABLE_LOW);
        add(S_LOAD_B128, DESCRIPTOR, table, OFF)
                .set(Field.OFFSET, convention == CallingConvention.AMDGPU_CS ? COMPUTE_ENTRY_OFFSET : 0);
        if (target.isWave32()) {
            add(S_AND_B32, DESCRIPTOR.dword(3), DESCRIPTOR.dword(3), Bits.of(~(1 << STRIDE_64_BIT)));
        }
    }

    private void buildFromRelocations() {
        for (int dword = 0; dword < 2; dword++) {
            SymbolReference base = new SymbolReference("SCRATCH_RSRC_DWORD" + dword, SymbolReference.Kind.ABS32, 0);
            add(S_MOV_B32, DESCRIPTOR.dword(dword), new SymbolOperand(base));
        }
        addSizeAndFormat();
    }

    /** A compute shader gets the base address itself, and any other the address of that. It is in place already. */
    private void buildFromImplicitBuffer() {
        if (convention != CallingConvention.AMDGPU_CS) {
            add(S_LOAD_B64, DESCRIPTOR.part(0, 2), Convention.IMPLICIT_BUFFER_POINTER, OFF);
        }
        addSizeAndFormat();
    }

    private void addSizeAndFormat() {
        int format = switch (target.gpu().generation()) {
            case GFX6, GFX7, GFX8 -> DWORD_ELEMENTS;
            case GFX101, GFX10 -> RAW_FLOAT_RESOURCE;
            default -> 0;
        };
        add(S_MOV_B32, DESCRIPTOR.dword(2), Bits.ALL_ONES);
        add(
                S_MOV_B32,
                DESCRIPTOR.dword(3),
                Bits.of(format | ADDS_LANE_STRIDE_32 | (target.isWave32() ? 0 : 1 << STRIDE_64_BIT)));
    }

    private MachineInstruction add(GpuOpcode opcode, Operand... operands) {
        code.add(new MachineInstruction(opcode, operands));
        return code.getLast();
    }
}
