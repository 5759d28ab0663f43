package dev.wavesmith.amdgpu.emulator.loader;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor.Field;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfSymbol;
import dev.wavesmith.binary.msgpack.Node;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.device.Parameter;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.hsa.Dispatch;
import dev.wavesmith.run.hsa.RuntimeArgument;
import dev.wavesmith.run.memory.ByteStorage;
import java.util.ArrayList;
import java.util.List;

/** One kernel of a code object: its metadata and its descriptor. */
public final class Kernel {
    private static final int MAXIMUM_KERNARG_SIZE = 1 << 24;
    private static final int MAXIMUM_GROUP_SIZE = 1024;
    private static final int SGPR_ENCODING_GRANULE = 8;
    private static final int ACCUM_OFFSET_GRANULE = 4;

    /** Firmware that preloads arguments skips the code that would load them. */
    private static final int PRELOAD_PROLOGUE_SIZE = 256;

    /** Runtimes round the segment up, and compilers count on that when they merge loads of arguments. */
    private static final int KERNARG_GRANULE = 64;

    private final KernelDescriptor descriptor;
    private final Target target;
    private final long entry;
    private final int kernargSize;
    private final Signature signature;
    private final List<Place> places = new ArrayList<>();
    private final List<Hidden> hidden = new ArrayList<>();

    private record Place(int offset, int size) {}

    private record Hidden(RuntimeArgument argument, Place place) {}

    Kernel(ElfFile file, Node.Mapping metadata) {
        String symbolName = metadata.get(".symbol").asString();
        ElfSymbol symbol = file.symbol(symbolName);
        if (symbol == null) {
            throw CodeObject.malformed("the kernel descriptor '" + symbolName + "' is missing");
        }
        descriptor = KernelDescriptor.read(file.contents(symbol));
        target = Target.fromElfFlags(file.target().flags())
                .withWaveSize(descriptor.isSet(Field.WAVEFRONT_SIZE32) ? 32 : 64)
                .withAttributes(descriptor.isSet(Field.WORKGROUP_PROCESSOR_MODE) ? "-cumode" : "+cumode");
        int skipped = descriptor.isSet(Field.USER_SGPR_KERNARG_PRELOAD_LENGTH) ? PRELOAD_PROLOGUE_SIZE : 0;
        entry = symbol.value() + descriptor.get(Field.KERNEL_CODE_ENTRY_BYTE_OFFSET) + skipped;
        kernargSize = number(metadata.get(".kernarg_segment_size"), MAXIMUM_KERNARG_SIZE);
        List<Parameter> parameters = new ArrayList<>();
        Node arguments = metadata.find(".args");
        for (Node argument : arguments == null ? List.<Node>of() : arguments.asList()) {
            readArgument(argument.asMapping(), parameters);
        }
        Node required = metadata.find(".reqd_workgroup_size");
        signature = new Signature(
                metadata.get(".name").asString(),
                parameters,
                required == null ? null : extent(required.asList()),
                number(metadata.get(".max_flat_workgroup_size"), MAXIMUM_GROUP_SIZE));
    }

    private void readArgument(Node.Mapping argument, List<Parameter> parameters) {
        int offset = number(argument.get(".offset"), kernargSize);
        Place place = new Place(offset, number(argument.get(".size"), kernargSize - offset));
        String valueKind = argument.get(".value_kind").asString();
        if (RuntimeArgument.isHidden(valueKind)) {
            RuntimeArgument known = RuntimeArgument.named(valueKind);
            if (known != null) {
                hidden.add(new Hidden(known, place));
            }
            return;
        }
        Parameter.Kind kind = switch (valueKind) {
            case "by_value" -> Parameter.Kind.VALUE;
            case "dynamic_shared_pointer" -> Parameter.Kind.LOCAL;
            case "image" -> Parameter.Kind.IMAGE;
            case "sampler" -> Parameter.Kind.SAMPLER;
            default -> Parameter.Kind.BUFFER;
        };
        parameters.add(new Parameter(text(argument, ".name"), text(argument, ".type_name"), kind, place.size));
        places.add(place);
    }

    private static String text(Node.Mapping mapping, String key) {
        Node node = mapping.find(key);
        return node == null ? "" : node.asString();
    }

    private static Extent extent(List<Node> sizes) {
        if (sizes.size() != 3) {
            throw CodeObject.malformed("a required work-group size must have three parts");
        }
        return new Extent(
                number(sizes.get(0), MAXIMUM_GROUP_SIZE),
                number(sizes.get(1), MAXIMUM_GROUP_SIZE),
                number(sizes.get(2), MAXIMUM_GROUP_SIZE));
    }

    private static int number(Node node, int maximum) {
        long value = node.asLong();
        if (value < 0 || value > maximum) {
            throw CodeObject.malformed("a size or offset in the metadata is " + value + ", beyond " + maximum);
        }
        return (int) value;
    }

    public Signature signature() {
        return signature;
    }

    public KernelDescriptor descriptor() {
        return descriptor;
    }

    /** The GPU, in this kernel's wave size. */
    public Target target() {
        return target;
    }

    /** The address of the first instruction. */
    public long entry() {
        return entry;
    }

    /** The VGPRs that the descriptor allocates. */
    public int vgprs() {
        int firstAgpr = (int) (descriptor.get(Field.ACCUM_OFFSET) + 1) * ACCUM_OFFSET_GRANULE;
        return Math.min(vectorRegisters(), sharesVectorFile() ? firstAgpr : Target.ADDRESSABLE_VGPRS);
    }

    /** The AGPRs that the descriptor allocates. */
    public int agprs() {
        return sharesVectorFile() ? vectorRegisters() - vgprs() : target.has(Feature.AGPRS) ? vgprs() : 0;
    }

    private boolean sharesVectorFile() {
        return target.has(Feature.UNIFIED_VECTOR_REGISTERS);
    }

    private int vectorRegisters() {
        return (int) (descriptor.get(Field.GRANULATED_WORKITEM_VGPR_COUNT) + 1) * target.vgprEncodingGranule();
    }

    /** The SGPRs that the descriptor allocates, special ones included. */
    public int sgprs() {
        long granules = descriptor.get(Field.GRANULATED_WAVEFRONT_SGPR_COUNT) + 1;
        return target.has(Feature.FIXED_SGPR_ALLOCATION) ? Integer.MAX_VALUE : (int) granules * SGPR_ENCODING_GRANULE;
    }

    /** The kernarg segment of a launch. Like a runtime, it fills in only the hidden arguments that the metadata lists. */
    public ByteStorage kernarg(Dispatch dispatch, List<LaunchArgument> arguments) {
        ByteStorage segment = new ByteStorage(Math.ceilDiv(kernargSize, KERNARG_GRANULE) * KERNARG_GRANULE);
        for (int index = 0; index < places.size(); index++) {
            Place place = places.get(index);
            if (arguments.get(index) instanceof LaunchArgument.ByValue value) {
                System.arraycopy(value.bytes().array(), 0, segment.array(), place.offset, place.size);
            } else {
                segment.store(place.offset, Math.min(place.size, Long.BYTES), dispatch.pointer(index));
            }
        }
        for (Hidden field : hidden) {
            segment.store(field.place.offset, Math.min(field.place.size, Long.BYTES), field.argument.valueIn(dispatch));
        }
        return segment;
    }
}
