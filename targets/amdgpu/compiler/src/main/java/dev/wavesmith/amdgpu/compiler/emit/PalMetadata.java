package dev.wavesmith.amdgpu.compiler.emit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.amdgpu.compiler.abi.PixelInputs;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor.Field;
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
 * Describes a module's shaders to AMD's Platform Abstraction Library, by register values or, from version 3 on, by named settings. What the
 * front end has put in the module's PAL metadata is kept, and the compiler's bits are added to its registers.
 */
final class PalMetadata {
    private static final String DOCUMENT = "amdgpu.pal.metadata.msgpack";
    private static final String REGISTER_PAIRS = "amdgpu.pal.metadata";
    private static final String PIPELINES = "amdpal.pipelines";
    private static final String VERSION = "amdpal.version";
    private static final int FIRST_WITH_NAMES = 3;
    private static final int SCRATCH_ALIGNMENT = 16;

    private final Node.Mapping pipeline;
    private final Map<Node, Node> registers;
    private final boolean namesSettings;

    private PalMetadata(Node.Mapping pipeline, boolean namesSettings) {
        this.namesSettings = namesSettings;
        this.pipeline = pipeline;
        this.registers = pipeline.child(".registers").entries();
    }

    static Node.Mapping describe(IrModule module, List<Program.Routine> routines) {
        try {
            Node.Mapping root = givenDocument(module);
            if (root.find(PIPELINES) == null || root.get(PIPELINES).asList().isEmpty()) {
                root.put(PIPELINES, new Node.Array(List.of(new Node.Mapping())));
            }
            List<Node> version =
                    root.find(VERSION) == null ? List.of() : root.get(VERSION).asList();
            boolean namesSettings = !version.isEmpty() && version.getFirst().asLong() >= FIRST_WITH_NAMES;
            new PalMetadata(root.get(PIPELINES).asList().getFirst().asMapping(), namesSettings).add(module, routines);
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
        if (namesSettings) {
            nameSettings(entry, stage, routine);
            return;
        }
        setBits(stage.registers(routine));
        if (routine.code().target().isWave32()) {
            setBits(stage.wave32Setting());
        }
    }

    /** The front end gives the wave size and the float mode itself. */
    private void nameSettings(Node.Mapping entry, HardwareStage stage, Program.Routine routine) {
        KernelDescriptor descriptor = routine.setup().descriptor();
        Target target = routine.code().target();
        entry.put(".debug_mode", false);
        entry.put(".scratch_en", descriptor.isSet(Field.ENABLE_PRIVATE_SEGMENT));
        if (!target.has(Feature.FIXED_IEEE_MODE)) {
            entry.put(".ieee_mode", descriptor.isSet(Field.IEEE_MODE));
        }
        entry.put(".wgp_mode", descriptor.isSet(Field.WORKGROUP_PROCESSOR_MODE));
        entry.put(".mem_ordered", descriptor.isSet(Field.MEMORY_ORDERED));
        entry.put(".forward_progress", descriptor.isSet(Field.FORWARD_PROGRESS));
        long lds = DataLayout.alignUp(routine.setup().ldsBytes(), WaveSetup.ldsGranule(target));
        entry.put(".lds_size", Math.max(lds, entry.find(".lds_size") instanceof Node given ? given.asLong() : 0));
        if (stage == HardwareStage.CS) {
            entry.put(".trap_present", false);
            entry.put(".excp_en", 0);
        } else if (stage == HardwareStage.PS) {
            PixelInputs inputs = PixelInputs.of(routine.code().function());
            Node.Mapping graphics = pipeline.child(".graphics_registers");
            graphics.put(".ps_extra_lds_size", HardwareStage.extraLdsBytes(routine));
            nameInputs(graphics.child(".spi_ps_input_ena"), inputs.enabled());
            nameInputs(graphics.child(".spi_ps_input_addr"), inputs.laidOut());
        }
    }

    private static void nameInputs(Node.Mapping register, int inputs) {
        for (int input = 0; input < PixelInputs.NAMES.size(); input++) {
            register.put("." + PixelInputs.NAMES.get(input) + "_ena", (inputs >> input & 1) != 0);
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
