package dev.wavesmith.amdgpu.isa.syntax;

import static dev.wavesmith.amdgpu.isa.Generation.GFX10;
import static dev.wavesmith.amdgpu.isa.Generation.GFX101;
import static dev.wavesmith.amdgpu.isa.Generation.GFX11;
import static dev.wavesmith.amdgpu.isa.Generation.GFX12;
import static dev.wavesmith.amdgpu.isa.Generation.GFX6;
import static dev.wavesmith.amdgpu.isa.Generation.GFX8;
import static dev.wavesmith.amdgpu.isa.Generation.GFX9;

import dev.wavesmith.amdgpu.isa.Generation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code sendmsg(…)} operand. Before gfx11 a message could also have an operation and a stream. */
final class MessageNames {
    private static final NamedCode[] NAMES = {
        new NamedCode(1, "INTERRUPT", GFX6),
        new NamedCode(2, "GS", GFX6, GFX10),
        new NamedCode(2, "HS_TESSFACTOR", GFX11),
        new NamedCode(3, "GS_DONE", GFX6, GFX10),
        new NamedCode(3, "DEALLOC_VGPRS", GFX11),
        new NamedCode(4, "SAVEWAVE", GFX8, GFX10),
        new NamedCode(5, "STALL_WAVE_GEN", GFX9, GFX11),
        new NamedCode(6, "HALT_WAVES", GFX9, GFX11),
        new NamedCode(7, "ORDERED_PS_DONE", GFX9, GFX10),
        new NamedCode(8, "EARLY_PRIM_DEALLOC", GFX9, GFX10),
        new NamedCode(9, "GS_ALLOC_REQ", GFX9),
        new NamedCode(10, "GET_DOORBELL", GFX9, GFX10),
        new NamedCode(11, "GET_DDID", GFX101, GFX10),
        new NamedCode(15, "SYSMSG", GFX6, GFX10),
        new NamedCode(128, "RTN_GET_DOORBELL", GFX11),
        new NamedCode(129, "RTN_GET_DDID", GFX11),
        new NamedCode(130, "RTN_GET_TMA", GFX11),
        new NamedCode(131, "RTN_GET_REALTIME", GFX11),
        new NamedCode(132, "RTN_SAVE_WAVE", GFX11),
        new NamedCode(133, "RTN_GET_TBA", GFX11),
        new NamedCode(134, "RTN_GET_TBA_TO_PC", GFX11),
        new NamedCode(135, "RTN_GET_SE_AID_ID", GFX12)
    };
    private static final String[] GEOMETRY_OPERATIONS = {"NOP", "CUT", "EMIT", "EMIT_CUT"};
    private static final NamedCode[] SYSTEM_OPERATIONS = {
        new NamedCode(1, "ECC_ERR_INTERRUPT", GFX6),
        new NamedCode(2, "REG_RD", GFX6),
        new NamedCode(3, "HOST_TRAP_ACK", GFX6, GFX8),
        new NamedCode(4, "TTRACE_PC", GFX6)
    };

    private MessageNames() {}

    /** Reads what follows {@code sendmsg}. */
    static int parse(Line line, Expressions expressions, Generation generation) {
        line.expect("(");
        int bits = NamedCode.parse(NAMES, "MSG_", 0xff, line, expressions, generation);
        if (line.accept(",")) {
            int operation = line.accept("GS_OP_")
                    ? Choices.take(line, List.of(GEOMETRY_OPERATIONS), "")
                    : NamedCode.parse(SYSTEM_OPERATIONS, "SYSMSG_OP_", 7, line, expressions, generation);
            bits |= operation << 4 | (line.accept(",") ? expressions.number(0, 3) : 0) << 8;
        }
        line.expect(")");
        return bits;
    }

    static void print(int bits, Generation generation, StringBuilder out) {
        boolean hasOperations = generation.compareTo(GFX11) < 0;
        int id = bits & (hasOperations ? 0xf : 0xff);
        int operation = hasOperations ? (bits >> 4) & 7 : 0;
        int stream = hasOperations ? (bits >> 8) & 3 : 0;
        String name = NamedCode.find(NAMES, id, generation);
        String arguments = name == null ? null : arguments(name, operation, stream, generation);
        if (bits != (id | operation << 4 | stream << 8)) {
            out.append(bits);
        } else if (arguments != null) {
            out.append("sendmsg(MSG_").append(name).append(arguments).append(')');
        } else {
            out.append("sendmsg(")
                    .append(id)
                    .append(", ")
                    .append(operation)
                    .append(", ")
                    .append(stream)
                    .append(')');
        }
    }

    /** What follows the name, or null if the message has no such operation or stream. */
    private static @Nullable String arguments(String name, int operation, int stream, Generation generation) {
        boolean isGeometry = name.equals("GS") || name.equals("GS_DONE");
        if (isGeometry && operation > 0 && operation < GEOMETRY_OPERATIONS.length) {
            return ", GS_OP_" + GEOMETRY_OPERATIONS[operation] + ", " + stream;
        }
        if (name.equals("SYSMSG")) {
            String system = NamedCode.find(SYSTEM_OPERATIONS, operation, generation);
            return system == null || stream != 0 ? null : ", SYSMSG_OP_" + system;
        }
        if (operation != 0 || stream != 0 || name.equals("GS")) {
            return null;
        }
        return isGeometry ? ", GS_OP_NOP" : "";
    }
}
