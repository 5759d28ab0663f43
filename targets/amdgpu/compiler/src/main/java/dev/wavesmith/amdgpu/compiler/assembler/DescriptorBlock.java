package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.isa.Capacities;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor.Field;
import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.amdgpu.isa.syntax.SyntaxException;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.RelocationKind;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** {@code .amdhsa_kernel}: most of its directives are named after a field of the descriptor, and a few count registers. */
final class DescriptorBlock extends FieldBlock {
    private static final String PREFIX = ".amdhsa_";
    private static final int SGPR_GRANULE = 8;
    private static final int ACCUMULATOR_GRANULE = 4;
    private static final int KEEP_DENORMALS = 3;

    /** In the order of their bits, which start at {@link #FIRST_EXCEPTION_BIT} of the second resource word. */
    private static final List<String> EXCEPTIONS = List.of(
            "exception_fp_ieee_invalid_op",
            "exception_fp_denorm_src",
            "exception_fp_ieee_div_zero",
            "exception_fp_ieee_overflow",
            "exception_fp_ieee_underflow",
            "exception_fp_ieee_inexact",
            "exception_int_div_zero");

    private static final int FIRST_EXCEPTION_BIT = 24;
    private static final Set<String> COUNTS = Set.of(
            "next_free_vgpr",
            "next_free_sgpr",
            "reserve_vcc",
            "reserve_flat_scratch",
            "reserve_xnack_mask",
            "accum_offset");

    /** The user SGPRs that each input takes. */
    private static final Map<Field, Integer> USER_SGPRS = Map.ofEntries(
            Map.entry(Field.USER_SGPR_PRIVATE_SEGMENT_BUFFER, 4),
            Map.entry(Field.USER_SGPR_DISPATCH_PTR, 2),
            Map.entry(Field.USER_SGPR_QUEUE_PTR, 2),
            Map.entry(Field.USER_SGPR_KERNARG_SEGMENT_PTR, 2),
            Map.entry(Field.USER_SGPR_DISPATCH_ID, 2),
            Map.entry(Field.USER_SGPR_FLAT_SCRATCH_INIT, 2),
            Map.entry(Field.USER_SGPR_PRIVATE_SEGMENT_SIZE, 1),
            Map.entry(Field.USER_SGPR_KERNARG_PRELOAD_LENGTH, 1));

    private final String kernel;
    private final Target target;
    private final KernelDescriptor descriptor = new KernelDescriptor();
    private final Map<String, Long> given = new HashMap<>();

    DescriptorBlock(String kernel, Target target, AssemblyOutput output, AssemblySymbols symbols) {
        super(output, symbols);
        this.kernel = kernel;
        this.target = target;
        // From gfx12 on, the bits of these two modes mean other things.
        descriptor.set(Field.DX10_CLAMP, !target.has(Feature.FIXED_IEEE_MODE));
        descriptor.set(Field.IEEE_MODE, !target.has(Feature.FIXED_IEEE_MODE));
        descriptor.set(Field.FLOAT_DENORM_MODE_16_64, KEEP_DENORMALS);
        descriptor.set(Field.SYSTEM_SGPR_WORKGROUP_ID_X, true);
        descriptor.set(Field.WAVEFRONT_SIZE32, target.isWave32());
        descriptor.set(Field.WORKGROUP_PROCESSOR_MODE, !target.cuMode());
        descriptor.set(Field.MEMORY_ORDERED, target.has(Feature.WORKGROUP_PROCESSOR));
        descriptor.set(Field.FORWARD_PROGRESS, target.has(Feature.WORKGROUP_PROCESSOR));
    }

    @Override
    public String end() {
        return ".end_amdhsa_kernel";
    }

    @Override
    String readName(Line line) {
        line.expect(PREFIX);
        return line.word("the name of a field");
    }

    @Override
    void assign(String name, long value, int position) {
        if (given.put(name, value) != null) {
            throw new SyntaxException(position, PREFIX + name + " is given twice");
        }
        if (EXCEPTIONS.contains(name)) {
            long bit = value == 0 ? 0 : 1L << (FIRST_EXCEPTION_BIT + EXCEPTIONS.indexOf(name));
            set(Field.COMPUTE_PGM_RSRC2, descriptor.get(Field.COMPUTE_PGM_RSRC2) | bit, position);
        } else if (!COUNTS.contains(name)) {
            set(field(name, position), value, position);
        }
    }

    private static Field field(String name, int position) {
        if (name.equals("system_sgpr_private_segment_wavefront_offset")) {
            return Field.ENABLE_PRIVATE_SEGMENT;
        }
        return Stream.of(Field.values())
                .filter(field -> field.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new SyntaxException(position, "a kernel descriptor has no field '" + name + "'"));
    }

    @Override
    public void finish(Line line) {
        // The symbol comes first, so that other lines can use it even in a pass where a count is still unknown.
        String name = kernel + KernelDescriptor.SYMBOL_SUFFIX;
        symbols.defineLabel(name, 0);
        declare(output.declare(name), output.declare(kernel));
        countRegisters(line);
        int entry = Field.KERNEL_CODE_ENTRY_BYTE_OFFSET.byteOffset();
        output.refer(entry, RelocationKind.REL64, kernel, entry);
        output.contents(line).bytes(descriptor.toBytes());
    }

    private static void declare(AssemblyOutput.Declaration own, AssemblyOutput.Declaration code) {
        own.binding = code.binding;
        own.visibility = code.visibility;
        own.type = Elf.STT_OBJECT;
        own.size = KernelDescriptor.SIZE;
        // The distance to the code is fixed at link time, so no other definition may take its place.
        code.visibility = code.visibility == Elf.STV_DEFAULT ? Elf.STV_PROTECTED : code.visibility;
    }

    private void countRegisters(Line line) {
        int vgprGranule =
                descriptor.isSet(Field.WAVEFRONT_SIZE32) || target.has(Feature.UNIFIED_VECTOR_REGISTERS) ? 8 : 4;
        set(Field.GRANULATED_WORKITEM_VGPR_COUNT, granules(required("next_free_vgpr", line), vgprGranule), 0);
        long sgprs = required("next_free_sgpr", line)
                + AssemblySymbols.specialSgprs(
                        target,
                        reserves("vcc", true),
                        reserves("flat_scratch", true),
                        reserves("xnack_mask", target.xnack().mayBeOn()));
        if (target.has(Feature.SGPR_INIT_BUG)) {
            sgprs = Math.max(sgprs, Capacities.SGPRS_WITH_INIT_BUG);
        }
        if (!target.has(Feature.FIXED_SGPR_ALLOCATION)) {
            set(Field.GRANULATED_WAVEFRONT_SGPR_COUNT, granules(sgprs, SGPR_GRANULE), 0);
        }
        if (target.has(Feature.UNIFIED_VECTOR_REGISTERS)) {
            set(Field.ACCUM_OFFSET, granules(required("accum_offset", line), ACCUMULATOR_GRANULE), 0);
        }
        if (!given.containsKey("user_sgpr_count")) {
            set(
                    Field.USER_SGPR_COUNT,
                    USER_SGPRS.entrySet().stream()
                            .mapToLong(input -> descriptor.get(input.getKey()) * input.getValue())
                            .sum(),
                    0);
        }
    }

    private boolean reserves(String register, boolean usually) {
        return given.getOrDefault("reserve_" + register, usually ? 1L : 0L) != 0;
    }

    private long required(String name, Line line) {
        Long value = given.get(name);
        if (value == null) {
            throw line.error("the kernel needs " + PREFIX + name);
        }
        return value;
    }

    private static long granules(long registers, int granule) {
        return Math.ceilDiv(Math.max(registers, 1), granule) - 1;
    }

    private void set(Field field, long value, int position) {
        try {
            descriptor.set(field, value);
        } catch (IllegalArgumentException _) {
            throw new SyntaxException(
                    position,
                    value + " does not fit in the field " + field.name().toLowerCase(Locale.ROOT));
        }
    }
}
