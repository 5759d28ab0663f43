package dev.wavesmith.amdgpu.isa;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.input.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each of LLVM's names for a feature does to a {@link Target}. Front ends list every capability of the GPU, and the
 * GPU's row already says what it has, so most names change nothing.
 */
public final class TargetFeatures {
    /** The modes that all the code of a program has to agree on. */
    public static final List<String> SHARED_MODES =
            List.of("xnack", "sramecc", "cumode", "tgsplit", "enable-flat-scratch");

    /** What {@code -name} keeps the compiler from using. */
    private static final Map<String, Feature> OPTIONAL = Map.of(
            "packed-fp32-ops", Feature.PACKED_SINGLES,
            "vopd", Feature.VOPD,
            "fma-mix-insts", Feature.FMA_MIX,
            "mad-mix-insts", Feature.MAD_MIX,
            "fast-fmaf", Feature.FAST_FMA_F32,
            "back-off-barrier", Feature.BACK_OFF_BARRIER,
            "kernarg-preload", Feature.KERNARG_PRELOAD,
            "unaligned-ds-access", Feature.UNALIGNED_LDS_ACCESS,
            "unaligned-scratch-access", Feature.UNALIGNED_SCRATCH_ACCESS);

    /** The faults that {@code +name} has the compiler work around. Those of the GPU itself cannot be turned off. */
    private static final Map<String, Feature> FAULTS = Map.ofEntries(
            Map.entry("cvt-fp8-vop1-bug", Feature.HAZARD_FP8_CONVERSION),
            Map.entry("flat-segment-offset-bug", Feature.FLAT_OFFSET_BUG),
            Map.entry("image-gather4-d16-bug", Feature.IMAGE_D16_GATHER_BUG),
            Map.entry("image-store-d16-bug", Feature.IMAGE_D16_STORE_BUG),
            Map.entry("lds-branch-vmem-war-hazard", Feature.HAZARD_LDS_BRANCH_VMEM),
            Map.entry("lds-misaligned-bug", Feature.LDS_MISALIGNED_BUG),
            Map.entry("mad-intra-fwd-bug", Feature.HAZARD_MAD_64_FORWARDING),
            Map.entry("mfma-inline-literal-bug", Feature.HAZARD_MATRIX_CONSTANT_ADDEND),
            Map.entry("nsa-clause-bug", Feature.HAZARD_NSA),
            Map.entry("nsa-to-vmem-bug", Feature.HAZARD_NSA),
            Map.entry("offset-3f-bug", Feature.BRANCH_OFFSET_3F_BUG),
            Map.entry("point-sample-accel", Feature.POINT_SAMPLE_ACCELERATION),
            Map.entry("priv-enabled-trap2-nop-bug", Feature.TRAP_IGNORED_BUG),
            Map.entry("required-export-priority", Feature.EXPORT_PRIORITY_BUG),
            Map.entry("smem-to-vector-write-hazard", Feature.HAZARD_SMEM_TO_VALU_WRITE),
            Map.entry("user-sgpr-init16-bug", Feature.USER_SGPR_INIT_16_BUG),
            Map.entry("valu-trans-use-hazard", Feature.HAZARD_TRANSCENDENTAL_USE),
            Map.entry("vcmpx-exec-war-hazard", Feature.HAZARD_EXEC_READ_TO_VALU_WRITE),
            Map.entry("vcmpx-permlane-hazard", Feature.HAZARD_CMPX_TO_PERMLANE),
            Map.entry("vmem-to-scalar-write-hazard", Feature.HAZARD_VMEM_TO_SCALAR_WRITE),
            Map.entry("vopd-interlock-hazard", Feature.HAZARD_VOPD_SOURCE_PARITY));

    /** How the hardware starts a wave. A list that says otherwise describes some other GPU. */
    private static final Map<String, Feature> FIXED = Map.of(
            "architected-flat-scratch", Feature.ARCHITECTED_FLAT_SCRATCH,
            "architected-sgprs", Feature.WORKGROUP_IDS_IN_TRAP_REGISTERS,
            "packed-tid", Feature.PACKED_WORKITEM_IDS,
            "sgpr-init-bug", Feature.SGPR_INIT_BUG);

    private static final Set<String> MODES = words("""
            wavefrontsize16 wavefrontsize32 wavefrontsize64 dynamic-vgpr precise-memory unaligned-access-mode
            unaligned-buffer-access trap-handler""");

    /** Choices between ways that are all correct, and faults in instructions that the compiler does not choose. */
    private static final Set<String> WITHOUT_EFFECT = words("""
            DumpCode assembler-permissive-wavesize auto-waitcnt-before-barrier block-vgpr-csr dumpcode enable-ds128
            dynamic-vgpr-block-size-32 enable-prt-strict-null flat-for-global inst-fwd-prefetch-bug load-store-opt
            max-private-element-size-16 max-private-element-size-4 max-private-element-size-8 msaa-load-dst-sel-bug
            negative-scratch-offset-bug negative-unaligned-scratch-offset-bug promote-alloca real-true16
            relaxed-buffer-oob-mode si-scheduler unsafe-ds-offset-folding""");

    /** What a GPU may have, apart from the instructions that LLVM names {@code …-insts}. */
    private static final Set<String> CAPABILITIES = words("""
            1024-addressable-vgprs 45-bit-num-records-buffer-resource 64-bit-literals a16
            addressablelocalmemorysize163840 addressablelocalmemorysize32768 addressablelocalmemorysize327680
            addressablelocalmemorysize65536 agent-scope-fine-grained-remote-memory-atomics allocate1_5xvgprs
            aperture-regs atomic-buffer-pk-add-bf16-inst atomic-fmin-fmax-flat-f32 atomic-fmin-fmax-flat-f64
            atomic-fmin-fmax-global-f32 atomic-fmin-fmax-global-f64 atomic-global-pk-add-bf16-inst clusters
            cvt-pk-f16-f32-inst d16-write-vgpr32 default-component-broadcast default-component-zero dpp dpp-64bit
            dpp-src1-sgpr dpp8 emulated-system-scope-atomics fast-denormal-f32 flat-address-space
            flat-atomic-fadd-f32-inst flat-buffer-global-fadd-f64-inst flat-gvs-mode flat-inst-offsets fmacf64-inst
            fmaf fp64 full-rate-64-ops g16 gcn3-encoding gds get-wave-id-inst gfx10 gfx10_a-encoding gfx10_b-encoding
            gfx11 gfx12 gfx9 globally-addressable-scratch gws half-rate-64-ops inv-2pi-inline-imm
            lds-barrier-arrive-atomic ldsbankcount16 ldsbankcount32 lerp-inst lshl-add-u64-inst mad-u32-inst
            max-hard-clause-length-32 max-hard-clause-length-63 memory-atomic-fadd-f32-denormal-support mimg-r128
            min3-max3-pkf16 minimum3-maximum3-f16 minimum3-maximum3-f32 minimum3-maximum3-pkf16 movrel
            no-data-dep-hazard no-sdst-cmpx nsa-encoding partial-nsa-encoding permlane16-swap permlane32-swap
            pk-fmac-f16-inst prng-inst pseudo-scalar-trans r128-a16 requires-cov6 restricted-soffset s-memrealtime
            s-memtime-inst s-wakeup-barrier-inst safe-cu-prefetch safe-smem-prefetch salu-float scalar-atomics
            scalar-dwordx3-loads scalar-stores sdwa sdwa-mav sdwa-omod sdwa-out-mods-vopc sdwa-scalar sdwa-sdst
            sea-islands setprio-inc-wg-inst setreg-vgpr-msb-fixup shader-cycles-hi-lo-registers shader-cycles-register
            southern-islands sramecc-support trig-reduced-range true16 unpacked-d16-vmem vgpr-align2 vgpr-index-mode
            vmem-write-vgpr-in-order volcanic-islands vop3-literal vop3p vscnt wait-xcnt
            waits-before-system-scope-stores xnack-support""");

    private static final Set<String> GENERATIONS =
            words("southern-islands sea-islands volcanic-islands gfx9 gfx10 gfx11 gfx12");

    private static final Set<String> WITH_MEANING = Stream.of(
                    SHARED_MODES, MODES, OPTIONAL.keySet(), FAULTS.keySet(), FIXED.keySet(), WITHOUT_EFFECT)
            .flatMap(Collection::stream)
            .collect(Collectors.toUnmodifiableSet());

    private TargetFeatures() {}

    /** One entry of a list: {@code +name}, {@code name} or {@code -name}. */
    public record Entry(String name, boolean on) {
        @Override
        public String toString() {
            return (on ? "+" : "-") + name;
        }
    }

    /** The entries of a list such as {@code +wavefrontsize64,-xnack}. */
    public static List<Entry> parse(String list) {
        List<Entry> entries = new ArrayList<>();
        for (String word : list.split(",", -1)) {
            String entry = word.strip();
            if (!entry.isEmpty()) {
                boolean isOff = entry.startsWith("-");
                entries.add(new Entry(entry.substring(isOff || entry.startsWith("+") ? 1 : 0), !isOff));
            }
        }
        return entries;
    }

    /**
     * The entries that ask for something. A list that names a generation spells out a whole GPU, as Zig's does, so what
     * it switches off is only what that GPU lacks.
     */
    public static List<Entry> requests(List<Entry> list) {
        boolean describesGpu = list.stream().anyMatch(entry -> entry.on() && GENERATIONS.contains(entry.name()));
        return describesGpu ? list.stream().filter(Entry::on).toList() : list;
    }

    /** Why an entry is ignored although its author may expect otherwise; null if there is nothing to say. */
    public static @Nullable String warningFor(Entry entry, Gpu gpu) {
        String name = entry.name();
        if (WITH_MEANING.contains(name)) {
            return entry.on() && lacksMode(gpu, name)
                    ? gpu + " has no mode '" + name + "', so the request for it is ignored"
                    : null;
        } else if (CAPABILITIES.contains(name) || name.endsWith("-insts")) {
            return entry.on() ? null : "'" + entry + "' is ignored: the code may use all that " + gpu + " has";
        }
        List<String> known = WITH_MEANING.stream().sorted().toList();
        return "unknown feature '" + entry + "' is ignored" + Spelling.suggestion(name, known);
    }

    /** Whether the name is that of a mode which this GPU cannot be in. */
    public static boolean lacksMode(Gpu gpu, String name) {
        return switch (name) {
            case "xnack" -> !gpu.has(Feature.XNACK);
            case "sramecc" -> !gpu.has(Feature.SRAM_ECC);
            case "tgsplit" -> !gpu.has(Feature.UNIFIED_VECTOR_REGISTERS);
            case "enable-flat-scratch" -> !gpu.has(Feature.SCRATCH_INSTRUCTIONS);
            default -> false;
        };
    }

    /** What {@link Target#withAttributes} does, for a list that is read already. */
    public static Target apply(Target target, List<Entry> list) {
        Target result = target;
        for (Entry entry : list) {
            result = lacksMode(target.gpu(), entry.name()) ? result : apply(result, entry);
        }
        return result;
    }

    private static Target apply(Target target, Entry entry) {
        boolean on = entry.on();
        Target.Setting setting = on ? Target.Setting.ON : Target.Setting.OFF;
        return switch (entry.name()) {
            case "wavefrontsize32" -> target.withWaveSize(on ? 32 : 64);
            case "wavefrontsize64" -> target.withWaveSize(on || !target.has(Feature.WAVE32) ? 64 : 32);
            case "wavefrontsize16" -> on ? target.withWaveSize(16) : target;
            case "xnack" -> target.withSettings(setting, target.sramEcc());
            case "sramecc" -> target.withSettings(target.xnack(), setting);
            case "cumode" -> target.withCuMode(on);
            case "tgsplit" -> target.with(Feature.THREADGROUP_SPLIT_MODE, on);
            case "enable-flat-scratch" ->
                target.with(Feature.FLAT_SCRATCH_MODE, on && !target.has(Feature.ARCHITECTED_FLAT_SCRATCH));
            case "precise-memory" -> target.with(Feature.PRECISE_MEMORY_MODE, on);
            case "unaligned-access-mode", "unaligned-buffer-access" ->
                target.with(Feature.STRICT_ALIGNMENT_MODE, !on || target.gpu().has(Feature.STRICT_ALIGNMENT_MODE));
            case "trap-handler" -> target.with(Feature.NO_TRAP_HANDLER_MODE, !on);
            default -> applyFromTables(target, entry);
        };
    }

    private static Target applyFromTables(Target target, Entry entry) {
        Gpu gpu = target.gpu();
        if (OPTIONAL.get(entry.name()) instanceof Feature feature) {
            return target.with(feature, entry.on() && gpu.has(feature));
        } else if (FAULTS.get(entry.name()) instanceof Feature fault) {
            return target.with(fault, entry.on() || gpu.has(fault));
        } else if (FIXED.get(entry.name()) instanceof Feature fixed && entry.on() != gpu.has(fixed)) {
            throw new CompileException("'" + entry + "' contradicts how " + gpu + " starts a wave");
        } else if (entry.on() && entry.name().equals("dynamic-vgpr")) {
            throw new CompileException("'" + entry + "' is not supported: a wave gets all its VGPRs when it starts");
        }
        return target;
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+", -1));
    }
}
