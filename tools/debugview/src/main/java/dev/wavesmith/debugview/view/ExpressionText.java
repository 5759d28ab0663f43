package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.dwarf.Dwarf;
import dev.wavesmith.binary.dwarf.DwarfOperation;
import dev.wavesmith.binary.elf.Elf;
import java.util.List;
import java.util.stream.Collectors;

/** A DWARF expression as text: {@code regx VGPR4, piece 4}. */
final class ExpressionText {
    /** Consecutive DWARF register numbers: {@code count} from {@code first}, which is register {@code index} of its file. */
    private record Registers(int first, int count, String name, int index) {}

    private static final List<Registers> AMDGPU = List.of(
            new Registers(1, 1, "EXEC_LO", -1),
            new Registers(16, 1, "PC_REG", -1),
            new Registers(17, 1, "EXEC", -1),
            new Registers(32, 64, "SGPR", 0),
            new Registers(1088, 42, "SGPR", 64),
            new Registers(1536, 256, "VGPR", 0),
            new Registers(2048, 256, "AGPR", 0),
            new Registers(2560, 256, "VGPR", 0),
            new Registers(3072, 256, "AGPR", 0));
    private static final List<String> X86_64_FIRST = List.of("RAX", "RDX", "RCX", "RBX", "RSI", "RDI", "RBP", "RSP");
    private static final List<Registers> X86_64 =
            List.of(new Registers(8, 8, "R", 8), new Registers(16, 1, "RIP", -1), new Registers(17, 16, "XMM", 0));

    /** From {@link Dwarf#DW_OP_dup} on. */
    private static final List<String> STACK_OPERATIONS = List.of(
            "dup drop over pick swap rot xderef abs and div minus mod mul neg not or plus plus_uconst shl shr shra xor bra eq ge gt le lt ne skip"
                    .split(" "));

    /** From {@link Dwarf#DW_OP_regx} on. */
    private static final List<String> LATER_OPERATIONS =
            List.of(("regx fbreg bregx piece deref_size xderef_size nop push_object_address call2 call4 call_ref "
                            + "form_tls_address call_frame_cfa bit_piece implicit_value stack_value implicit_pointer addrx constx "
                            + "entry_value const_type regval_type deref_type xderef_type convert reinterpret")
                    .split(" "));

    private final int machine;
    private final boolean namesAllRegisters;

    /** The register of {@code regx} is always named, since nothing else would identify it. */
    ExpressionText(int machine, boolean namesAllRegisters) {
        this.machine = machine;
        this.namesAllRegisters = namesAllRegisters;
    }

    String of(List<DwarfOperation> expression) {
        return expression.stream().map(this::of).collect(Collectors.joining(", "));
    }

    private String of(DwarfOperation operation) {
        int code = operation.code();
        List<Long> operands = operation.operands();
        if (code >= Dwarf.DW_OP_lit0 && code < Dwarf.DW_OP_reg0) {
            return "lit" + (code - Dwarf.DW_OP_lit0);
        }
        if (code >= Dwarf.DW_OP_reg0 && code < Dwarf.DW_OP_breg0) {
            return "reg" + (code - Dwarf.DW_OP_reg0) + optionalName(code - Dwarf.DW_OP_reg0);
        }
        if (code >= Dwarf.DW_OP_breg0 && code < Dwarf.DW_OP_regx) {
            return "breg" + (code - Dwarf.DW_OP_breg0) + signed(operands.getFirst())
                    + optionalName(code - Dwarf.DW_OP_breg0);
        }
        return switch (code) {
            case Dwarf.DW_OP_addr -> "addr " + ElementText.hex(operands.getFirst());
            case Dwarf.DW_OP_regx -> "regx " + name(operands.getFirst());
            case Dwarf.DW_OP_bregx ->
                "bregx " + operands.getFirst() + signed(operands.getLast()) + optionalName(operands.getFirst());
            case Dwarf.DW_OP_bit_piece -> "bit_piece " + operands.getFirst() + " offset " + operands.getLast();
            case Dwarf.DW_OP_const1u,
                    Dwarf.DW_OP_const2u,
                    Dwarf.DW_OP_const4u,
                    Dwarf.DW_OP_const8u,
                    Dwarf.DW_OP_constu -> "const_u " + Long.toUnsignedString(operands.getFirst());
            case Dwarf.DW_OP_const1s,
                    Dwarf.DW_OP_const2s,
                    Dwarf.DW_OP_const4s,
                    Dwarf.DW_OP_const8s,
                    Dwarf.DW_OP_consts -> "const_s " + operands.getFirst();
            default ->
                operationName(code)
                        + operands.stream().map(operand -> " " + operand).collect(Collectors.joining());
        };
    }

    private static String operationName(int code) {
        if (code >= Dwarf.DW_OP_dup && code < Dwarf.DW_OP_lit0) {
            return STACK_OPERATIONS.get(code - Dwarf.DW_OP_dup);
        }
        if (code >= Dwarf.DW_OP_regx && code <= Dwarf.DW_OP_reinterpret) {
            return LATER_OPERATIONS.get(code - Dwarf.DW_OP_regx);
        }
        return switch (code) {
            case Dwarf.DW_OP_deref -> "deref";
            case Dwarf.DW_OP_GNU_push_tls_address -> "gnu_push_tls_address";
            case Dwarf.DW_OP_GNU_entry_value -> "gnu_entry_value";
            default -> "#0x" + Integer.toHexString(code) + "#";
        };
    }

    private static String signed(long offset) {
        return (offset < 0 ? "" : "+") + offset;
    }

    private String optionalName(long register) {
        String name = name(register);
        return namesAllRegisters && !name.equals(Long.toString(register)) ? " " + name : "";
    }

    /** The number, if the register has no known name. */
    private String name(long register) {
        if (machine == Elf.EM_X86_64 && register >= 0 && register < X86_64_FIRST.size()) {
            return X86_64_FIRST.get((int) register);
        }
        for (Registers run :
                machine == Elf.EM_AMDGPU ? AMDGPU : machine == Elf.EM_X86_64 ? X86_64 : List.<Registers>of()) {
            if (register >= run.first() && register < run.first() + run.count()) {
                return run.name() + (run.index() < 0 ? "" : Long.toString(run.index() + register - run.first()));
            }
        }
        return Long.toString(register);
    }
}
