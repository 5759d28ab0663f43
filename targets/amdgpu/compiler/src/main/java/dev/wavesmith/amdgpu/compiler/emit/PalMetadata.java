package dev.wavesmith.amdgpu.compiler.emit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.msgpack.MessagePack;
import dev.wavesmith.binary.msgpack.Node;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Describes a module's shaders to AMD's Platform Abstraction Library, in the form that lists register values. What the
 * front end has put in the module's PAL metadata is kept, and the compiler's bits are added to its registers.
 */
final class PalMetadata {
    private static final String DOCUMENT = "amdgpu.pal.metadata.msgpack";
    private static final String REGISTER_PAIRS = "amdgpu.pal.metadata";
    private static final String PIPELINES = "amdpal.pipelines";
    private static final int SCRATCH_ALIGNMENT = 16;

    private final Node.Mapping pipeline;
    private final Map<Node, Node> registers;

    private PalMetadata(Node.Mapping pipeline) {
        this.pipeline = pipeline;
        this.registers = pipeline.child(".registers").entries();
    }

    static Node.Mapping describe(IrModule module, List<Program.Routine> routines) {
        try {
            Node.Mapping root = givenDocument(module);
            if (root.find(PIPELINES) == null || root.get(PIPELINES).asList().isEmpty()) {
                root.put(PIPELINES, new Node.Array(List.of(new Node.Mapping())));
            }
            new PalMetadata(root.get(PIPELINES).asList().getFirst().asMapping()).add(module, routines);
            return root;
        } catch (MalformedBinaryException e) {
            throw new CompileException("!" + DOCUMENT + " is malformed: " + e.getMessage());
        }
    }

    private static Node.Mapping givenDocument(IrModule module) {
        for (MetadataNode node : module.namedMetadata(DOCUMENT)) {
            if (node.operandCount() > 0 && !node.string(0).isEmpty()) {
                return MessagePack.read(node.string(0).getBytes(ISO_8859_1)).asMapping();
            }
        }
        return new Node.Mapping();
    }

    private void add(IrModule module, List<Program.Routine> routines) {
        for (MetadataNode pairs : module.namedMetadata(REGISTER_PAIRS)) {
            for (int i = 0; i + 1 < pairs.operandCount(); i += 2) {
                setBits(Map.of((int) pairs.integer(i, 0), Integer.toUnsignedLong((int) pairs.integer(i + 1, 0))));
            }
        }
        for (Program.Routine routine : routines) {
            if (routine.code().isEntry()) {
                addStage(routine);
            } else {
                addFunction(routine);
            }
        }
    }

    private void addStage(Program.Routine routine) {
        HardwareStage stage = HardwareStage.of(routine.code().function());
        String name = stage.name().toLowerCase(Locale.ROOT);
        Node.Mapping entry = pipeline.child(".hardware_stages").child("." + name);
        entry.put(".entry_point", "_amdgpu_" + name + "_main");
        entry.put(".entry_point_symbol", routine.symbol().name());
        entry.put(
                ".scratch_memory_size",
                DataLayout.alignUp(routine.setup().usage().scratchBytes(), SCRATCH_ALIGNMENT));
        putRegisterCounts(entry, routine.setup());
        setBits(stage.registers(routine));
        if (routine.code().target().isWave32()) {
            setBits(stage.wave32Setting());
        }
    }

    private void addFunction(Program.Routine routine) {
        Node.Mapping entry =
                pipeline.child(".shader_functions").child(routine.symbol().name());
        entry.put(".backend_stack_size", routine.code().usage().scratchBytes());
        entry.put(".stack_frame_size_in_bytes", routine.code().usage().scratchBytes());
        entry.put(".lds_size", routine.setup().ldsBytes());
        putRegisterCounts(entry, routine.setup());
    }

    private static void putRegisterCounts(Node.Mapping entry, WaveSetup setup) {
        entry.put(".sgpr_count", Math.max(setup.totalSgprs(), 1));
        entry.put(".vgpr_count", Math.max(setup.vectorRegisters(), 1));
    }

    private void setBits(Map<Integer, Long> values) {

        for (Map.Entry<Integer, Long> value : values.entrySet()) {
            Node key = new Node.Int(Integer.toUnsignedLong(value.getKey()));
            Node earlier = registers.get(key);
            registers.put(key, new Node.Int(value.getValue() | (earlier == null ? 0 : earlier.asLong())));
        }
    }
}
