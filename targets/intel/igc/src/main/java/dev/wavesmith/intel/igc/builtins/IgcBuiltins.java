package dev.wavesmith.intel.igc.builtins;

import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Access;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Atomic;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Ballot;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.BindingIndex;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.BlockAccess;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Collective;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Direct;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.ImageOperation;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.ImageQuery;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Lock;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.MediaBlockAccess;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.MemoryCopy;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.MotionEstimate;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Portable;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.SampledImagePart;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.SamplerQuery;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Selection;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Shape;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.SubGroup;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.WorkItem;
import dev.wavesmith.intel.igc.metadata.ImplicitKind;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.internal.SpirSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The table of builtins. A row leaves out {@code __builtin_IB_}, and stands for one name for each choice between
 * braces, as in a shell.
 */
public final class IgcBuiltins {
    public static final String PREFIX = "__builtin_IB_";

    private static final String PHASE_VECTOR = "_uint{2,4,8}";
    private static final Map<String, IgcBuiltin> TABLE = new IgcBuiltins().build();

    private final Map<String, IgcBuiltin> rows = new HashMap<>();

    private IgcBuiltins() {}

    public static @Nullable IgcBuiltin named(String name) {
        return TABLE.get(name);
    }

    public static Map<String, IgcBuiltin> all() {
        return TABLE;
    }

    private Map<String, IgcBuiltin> build() {
        images();
        imageQueries();
        workItems();
        atomics();
        subGroups();
        blockAccesses();
        conversions();
        arithmetic();
        machine();
        video();
        messagePhases();
        return Map.copyOf(rows);
    }

    private void images() {
        image("1d", new Shape(1, false));
        image("1darr", new Shape(1, true));
        image("2d", new Shape(2, false));
        image("2darr", new Shape(2, true));
        image("3d", new Shape(3, false));
        row("get_image", SampledImagePart.IMAGE);
        row("get_sampler", SampledImagePart.SAMPLER);
    }

    private void image(String name, Shape shape) {
        row("OCL_" + name + "_ld{,ui}{,_ro}", new ImageOperation(Access.LOAD, shape));
        row("OCL_" + name + "_ld{,ui}_rw", new ImageOperation(Access.LOAD_WRITABLE, shape));
        row("OCL_" + name + "_sample_l{,ui}", new ImageOperation(Access.SAMPLE_LEVEL, shape));
        row("OCL_" + name + "_sample_d{,ui}", new ImageOperation(Access.SAMPLE_GRADIENT, shape));
        row("write_" + name + "_{ui,u1i,u2i,u3i,u4i,f}", new ImageOperation(Access.WRITE, shape));
        if (shape.dimensions() == 2) {
            row("OCL_" + name + "_ldmcs", new ImageOperation(Access.LOAD_MULTISAMPLE_CONTROL, shape));
            row("OCL_" + name + "_ld2dms{,ui}", new ImageOperation(Access.LOAD_MULTISAMPLE, shape));
        }
    }

    private void imageQueries() {
        row("get_image_width", new ImageQuery(ImplicitKind.IMAGE_WIDTH, 0));
        row("get_image_height", new ImageQuery(ImplicitKind.IMAGE_HEIGHT, 1));
        row("get_image_depth", new ImageQuery(ImplicitKind.IMAGE_DEPTH, 2));
        row("get_image1d_array_size", new ImageQuery(ImplicitKind.IMAGE_ARRAY_SIZE, 1));
        row("get_image2d_array_size", new ImageQuery(ImplicitKind.IMAGE_ARRAY_SIZE, 2));
        row("get_image_array_size", new ImageQuery(ImplicitKind.IMAGE_ARRAY_SIZE, ImageQuery.NO_LANE));
        row("get_image_num_mip_levels", new ImageQuery(ImplicitKind.IMAGE_MIP_LEVELS, ImageQuery.NO_LANE));
        row("get_image_num_samples", new ImageQuery(ImplicitKind.IMAGE_SAMPLES, ImageQuery.NO_LANE));
        row("get_image_channel_data_type", new ImageQuery(ImplicitKind.IMAGE_CHANNEL_TYPE, ImageQuery.NO_LANE));
        row("get_image_channel_order", new ImageQuery(ImplicitKind.IMAGE_CHANNEL_ORDER, ImageQuery.NO_LANE));
        row("get_address_mode", new SamplerQuery(ImplicitKind.SAMPLER_ADDRESS));
        row("is_normalized_coords", new SamplerQuery(ImplicitKind.SAMPLER_NORMALIZED));
        row("get_snap_wa_reqd", new SamplerQuery(ImplicitKind.SAMPLER_SNAP));
    }

    private void workItems() {
        row("get_group_id", new WorkItem(ImplicitKind.R0, Selection.GROUP_ID, "groupId"));
        row("get_local_thread_id", new WorkItem(ImplicitKind.R0, Selection.THREAD_ID, "localThreadId"));
        byDimension("get_global_offset", ImplicitKind.PAYLOAD_HEADER, "globalOffset");
        byDimension("get_global_size", ImplicitKind.GLOBAL_SIZE, "globalSize");
        byDimension("get_local_size", ImplicitKind.LOCAL_SIZE, "localSize");
        byDimension("get_enqueued_local_size", ImplicitKind.ENQUEUED_LOCAL_SIZE, "enqueuedLocalSize");
        byDimension("get_num_groups", ImplicitKind.GROUP_COUNT, "numGroups");
        byDimension("get_stage_in_grid_origin", ImplicitKind.GRID_ORIGIN, "stageInGridOrigin");
        byDimension("get_stage_in_grid_size", ImplicitKind.GRID_SIZE, "stageInGridSize");
        byDimension("get_region_group_size", ImplicitKind.REGION_SIZE, "regionGroupSize");
        whole("get_local_id_x", ImplicitKind.LOCAL_ID_X);
        whole("get_local_id_y", ImplicitKind.LOCAL_ID_Y);
        whole("get_local_id_z", ImplicitKind.LOCAL_ID_Z);
        whole("get_work_dim", ImplicitKind.WORK_DIMENSIONS);
        whole("get_sync_buffer", ImplicitKind.SYNC_BUFFER);
        whole("get_assert_buffer", ImplicitKind.ASSERT_BUFFER);
        whole("get_region_group_wg_count", ImplicitKind.REGION_GROUP_COUNT);
        whole("get_region_group_barrier_buffer", ImplicitKind.REGION_BARRIER_BUFFER);
    }

    private void byDimension(String pattern, ImplicitKind source, String name) {
        row(pattern, new WorkItem(source, Selection.DIMENSION, name));
    }

    private void whole(String pattern, ImplicitKind source) {
        row(pattern, new WorkItem(source, Selection.WHOLE, source.argumentName()));
    }

    private void atomics() {
        // The operation and its type, the number of sources, and the codes for narrow and for 64-bit values.
        atomic("add", "i", 1, 0, 25);
        atomic("sub", "i", 1, 1, 26);
        atomic("inc", "i", 0, 2, 27);
        atomic("dec", "i", 0, 3, 28);
        atomic("xchg", "i", 1, 6, 31);
        atomic("cmpxchg", "i", 2, 7, 32);
        atomic("and", "i", 1, 8, 33);
        atomic("or", "i", 1, 9, 34);
        atomic("xor", "i", 1, 10, 35);
        atomic("min", "i", 1, 11, 36);
        atomic("max", "i", 1, 12, 37);
        atomic("max", "u", 1, 13, 38);
        atomic("min", "u", 1, 14, 39);
        atomic("min", "f", 1, 16, 16);
        atomic("max", "f", 1, 17, 17);
        atomic("cmpxchg", "f", 2, 18, 18);
        atomic("add", "f", 1, 19, 21);
        atomic("sub", "f", 1, 20, 22);
        row("get_local_lock", new Lock(SpirSpace.LOCAL));
        row("get_global_lock", new Lock(SpirSpace.GLOBAL));
    }

    private void atomic(String operation, String type, int sources, int narrowCode, int wideCode) {
        for (boolean local : List.of(false, true)) {
            String stem = "atomic_" + operation + (local ? "_local_" : "_global_") + type;
            row(stem + "{16,32}", new Atomic(narrowCode, sources, local));
            row(stem + "64", new Atomic(wideCode, sources, local));
        }
    }

    private void subGroups() {
        String types = "{,_b,_c,_uc,_us,_h,_f,_df}";
        row("get_simd_size", SubGroup.SIZE);
        row("get_simd_id", SubGroup.LANE_ID);
        row("sub_group_barrier", SubGroup.BARRIER);
        row("simd_shuffle" + types, SubGroup.SHUFFLE);
        row("simd_shuffle_down{,_uc,_us}", SubGroup.SHUFFLE_DOWN);
        row("simd_broadcast" + types, SubGroup.BROADCAST);
        row("simd_clustered_broadcast" + types, SubGroup.CLUSTERED_BROADCAST);
        row("WaveBallot", new Ballot(GenIsa.BALLOT));
        row("clustered_WaveBallot", new Ballot(GenIsa.CLUSTERED_BALLOT));
        direct("simd_lane_id", GenIsa.LANE_ID);

        String integers = "_i{1,8,16,32,64}";
        String floats = "_f{16,32,64}";
        collective("IAdd" + integers, 0);
        collective("IMul{,KHR}" + integers, 1);
        collective("UMin" + integers, 2);
        collective("UMax" + integers, 3);
        collective("SMin" + integers, 4);
        collective("SMax" + integers, 5);
        collective("{Bitwise,Logical}Or{,KHR}" + integers, 6);
        collective("{Bitwise,Logical}Xor{,KHR}" + integers, 7);
        collective("{Bitwise,Logical}And{,KHR}" + integers, 8);
        collective("FAdd" + floats, 9);
        collective("FMul{,KHR}" + floats, 10);
        collective("FMin" + floats, 11);
        collective("FMax" + floats, 12);
    }

    private void collective(String operation, int code) {
        row("sub_group_reduce_" + operation, new Collective(GenIsa.REDUCE, code));
        row("sub_group_scan_" + operation, new Collective(GenIsa.SCAN, code));
        row("sub_group_clustered_reduce_" + operation, new Collective(GenIsa.CLUSTERED_REDUCE, code));
        row("sub_group_clustered_scan_" + operation, new Collective(GenIsa.CLUSTERED_SCAN, code));
    }

    private void blockAccesses() {
        String memory = "_{1,2,4,8,16}_{global,local}{,_b,_h,_l}";
        row("simd_block_read" + memory, new BlockAccess(false, false));
        row("simd_block_write" + memory, new BlockAccess(true, false));
        row("cache_controls_simd_block_read" + memory, new BlockAccess(false, true));
        row("cache_controls_simd_block_write" + memory, new BlockAccess(true, true));
        row("simd_media_block_read_{1,2,4,8,16}{,_b,_h,_l}", new MediaBlockAccess(GenIsa.IMAGE_BLOCK_READ));
        row("simd_media_block_write_{1,2,4,8,16}{,_b,_h,_l}", new MediaBlockAccess(GenIsa.IMAGE_BLOCK_WRITE));
        row("media_block_read", new MediaBlockAccess(GenIsa.MEDIA_BLOCK_READ));
        row("media_block_read_u{char,short,int}{,2,4,8,16}", new MediaBlockAccess(GenIsa.MEDIA_BLOCK_READ));
        row("media_block_write", new MediaBlockAccess(GenIsa.MEDIA_BLOCK_WRITE));
        row("media_block_write_u{char,short,int}{,2,4,8,16}", new MediaBlockAccess(GenIsa.MEDIA_BLOCK_WRITE));
        row("media_block_rectangle_read", new MediaBlockAccess(GenIsa.MEDIA_RECTANGLE_READ));
        row("get_image_bti", new BindingIndex());
    }

    private void conversions() {
        direct("{ftoh,dtoh,dtof}_rtp", GenIsa.FLOAT_TO_FLOAT_UP);
        direct("{ftoh,dtoh,dtof}_rtn", GenIsa.FLOAT_TO_FLOAT_DOWN);
        direct("{ftoh,dtoh,dtof}_rtz", GenIsa.FLOAT_TO_FLOAT_TO_ZERO);
        direct("dtoi{8,16,32,64}_rte", GenIsa.FLOAT_TO_SIGNED_EVEN);
        direct("dtoi{8,16,32,64}_rtp", GenIsa.FLOAT_TO_SIGNED_UP);
        direct("dtoi{8,16,32,64}_rtn", GenIsa.FLOAT_TO_SIGNED_DOWN);
        direct("dtoui{8,16,32,64}_rte", GenIsa.FLOAT_TO_UNSIGNED_EVEN);
        direct("dtoui{8,16,32,64}_rtp", GenIsa.FLOAT_TO_UNSIGNED_UP);
        direct("dtoui{8,16,32,64}_rtn", GenIsa.FLOAT_TO_UNSIGNED_DOWN);
        direct("itof{,p64}_rtp", GenIsa.SIGNED_TO_FLOAT_UP);
        direct("itof{,p64}_rtn", GenIsa.SIGNED_TO_FLOAT_DOWN);
        direct("itof{,p64}_rtz", GenIsa.SIGNED_TO_FLOAT_TO_ZERO);
        direct("uitof{,p64}_rtp", GenIsa.UNSIGNED_TO_FLOAT_UP);
        direct("uitof{,p64}_rtn", GenIsa.UNSIGNED_TO_FLOAT_DOWN);
        direct("uitof{,p64}_rtz", GenIsa.UNSIGNED_TO_FLOAT_TO_ZERO);
        direct("frnd_ne", GenIsa.ROUND_EVEN);
        row("frnd_pi", new Portable(Intrinsic.CEIL, 1));
        row("frnd_ni", new Portable(Intrinsic.FLOOR, 1));
        row("frnd_zi", new Portable(Intrinsic.TRUNC, 1));
    }

    private void arithmetic() {
        row("native_cos{f,h}", new Portable(Intrinsic.COS, 1));
        row("native_sin{f,h}", new Portable(Intrinsic.SIN, 1));
        row("native_exp2{f,h}", new Portable(Intrinsic.EXP2, 1));
        row("native_log2{f,h}", new Portable(Intrinsic.LOG2, 1));
        row("native_sqrt{f,h,d}", new Portable(Intrinsic.SQRT, 1));
        row("native_powrf", new Portable(Intrinsic.POW, 2));
        row("popcount_1u{8,16,32}", new Portable(Intrinsic.CTPOP, 1));
        row("fma{,h}", new Portable(Intrinsic.FMA, 3));
        row("{fmax,dmax,HMAX}", new Portable(Intrinsic.MAXNUM, 2));
        row("{fmin,dmin,HMIN}", new Portable(Intrinsic.MINNUM, 2));
        direct("add_rtz_f{32,64}", GenIsa.ADD_TO_ZERO);
        direct("mul_rtz_f{32,64}", GenIsa.MULTIPLY_TO_ZERO);
        direct("fma_rtz_f{32,64}", GenIsa.FMA_TO_ZERO);
        direct("ieee_sqrt", GenIsa.IEEE_SQRT);
        direct("ieee_divide{,_f64}", GenIsa.IEEE_DIVIDE);
        direct("bfi", GenIsa.BIT_INSERT);
        direct("ibfe", GenIsa.SIGNED_BIT_EXTRACT);
        direct("ubfe", GenIsa.UNSIGNED_BIT_EXTRACT);
        direct("bfrev", GenIsa.BIT_REVERSE);
        direct("bfn_i{16,32}", GenIsa.BOOLEAN_FUNCTION);
        direct("dp4a_ss", GenIsa.DOT_SIGNED);
        direct("dp4a_uu", GenIsa.DOT_UNSIGNED);
        direct("dp4a_su", GenIsa.DOT_SIGNED_UNSIGNED);
        direct("dp4a_us", GenIsa.DOT_UNSIGNED_SIGNED);
    }

    private void machine() {
        direct("thread_group_barrier", GenIsa.GROUP_BARRIER);
        direct("thread_group_barrier_signal", GenIsa.GROUP_BARRIER_SIGNAL);
        direct("thread_group_barrier_wait", GenIsa.GROUP_BARRIER_WAIT);
        direct("memfence", GenIsa.MEMORY_FENCE);
        direct("typedmemfence", GenIsa.TYPED_MEMORY_FENCE);
        direct("flush_sampler_cache", GenIsa.FLUSH_SAMPLER);
        row("memcpy_{global,constant,local,private,generic}_to_private", new MemoryCopy());
        row("memcpy_private_to_{global,constant,local,generic}", new MemoryCopy());
        direct("read_cycle_counter", GenIsa.CYCLE_COUNTER);
        direct("source_value", GenIsa.SOURCE_VALUE);
        direct("set_dbg_register", GenIsa.SET_DEBUG_REGISTER);
        direct("movflag", GenIsa.READ_FLAG);
        direct("movcr", GenIsa.READ_CONTROL_REGISTER);
        direct("get_sr0", GenIsa.READ_STATE_REGISTER);
        direct("hw_thread_id", GenIsa.THREAD_ID);
        direct("slice_id", GenIsa.SLICE_ID);
        direct("subslice_id", GenIsa.SUBSLICE_ID);
        direct("dual_subslice_id", GenIsa.DUAL_SUBSLICE_ID);
        direct("eu_id", GenIsa.UNIT_ID);
        direct("eu_thread_id", GenIsa.UNIT_THREAD_ID);
        direct("eu_thread_pause", GenIsa.PAUSE);
        direct("get_stack_pointer", GenIsa.STACK_POINTER);
        direct("get_stack_size_per_thread", GenIsa.STACK_SIZE);
        direct("software_exception", GenIsa.SOFTWARE_EXCEPTION);
        direct("enable_ieee_exception_trap", GenIsa.ENABLE_FLOAT_TRAPS);
        direct("disable_ieee_exception_trap", GenIsa.DISABLE_FLOAT_TRAPS);
        direct("assume_uniform", GenIsa.ASSUME_UNIFORM);
        rows.put("__devicelib_exit", new Direct(GenIsa.THREAD_EXIT));
    }

    private void video() {
        row("vme_send_ime", new MotionEstimate(GenIsa.INTEGER_MOTION, 3, 2, false));
        row("vme_send_fbr", new MotionEstimate(GenIsa.FRACTIONAL_MOTION, 3, 2, false));
        row("vme_send_sic", new MotionEstimate(GenIsa.SKIP_CHECK, 3, 3, false));
        row("vme_send_ime_new_uint{4,8}_uint{4,8}", new MotionEstimate(GenIsa.INTEGER_MOTION_2, 1, 3, true));
        row("vme_send_fbr_new", new MotionEstimate(GenIsa.FRACTIONAL_MOTION_2, 1, 3, true));
        row("vme_send_sic_new", new MotionEstimate(GenIsa.SKIP_CHECK_2, 1, 3, true));
        direct("extract_mv_and_sad", GenIsa.EXTRACT_MOTION);
        direct("cmp_sads", GenIsa.COMPARE_DIFFERENCES);
        direct("simdMediaRegionCopy", GenIsa.COPY_REGION);
        direct("va_erode_64x4", GenIsa.ERODE);
        direct("va_dilate_64x4", GenIsa.DILATE);
        direct("va_minmax", GenIsa.MIN_MAX);
        direct("va_minmaxfilter_16x4_SLM", GenIsa.MIN_MAX_FILTER);
        direct("va_convolve_16x4_SLM", GenIsa.CONVOLVE);
        direct("va_convolve_16x1", GenIsa.CONVOLVE_ROW);
        direct("va_convolve_16x4", GenIsa.CONVOLVE_BLOCK);
        direct("va_centroid", GenIsa.CENTROID);
        direct("va_boolcentroid", GenIsa.BOOLEAN_CENTROID);
        direct("va_boolsum", GenIsa.BOOLEAN_SUM);
    }

    private void messagePhases() {
        phase("create_message_phases", GenIsa.CREATE_PHASES, GenIsa.CREATE_PHASES_VECTOR);
        phase("create_message_phases_no_init", GenIsa.RESERVE_PHASES, GenIsa.RESERVE_PHASES_VECTOR);
        phase("get_message_phase", GenIsa.GET_PHASE, GenIsa.GET_PHASE_VECTOR);
        phase("get_message_phase_{ub,uw,dw}", GenIsa.GET_PHASE_PART, GenIsa.GET_PHASE_PART_VECTOR);
        phase("simd_get_message_phase_{uw,uq}", GenIsa.GET_PHASE_LANES, GenIsa.GET_PHASE_LANES_VECTOR);
        phase("broadcast_message_phase_{ub,uw,dw,uq}", GenIsa.BROADCAST_PHASE, GenIsa.BROADCAST_PHASE_VECTOR);
        phase("set_message_phase", GenIsa.SET_PHASE, GenIsa.SET_PHASE_VECTOR);
        phase("set_message_phase_{ub,uw,dw}", GenIsa.SET_PHASE_PART, GenIsa.SET_PHASE_PART_VECTOR);
        phase("simd_set_message_phase_{ub,uw,dw,uq}", GenIsa.SET_PHASE_LANES, GenIsa.SET_PHASE_LANES_VECTOR);
        direct("set_message_phase_legacy", GenIsa.SET_LEGACY_PHASE);
        direct("set_message_phase_legacy_{ub,uw,dw}", GenIsa.SET_LEGACY_PHASE_PART);
    }

    private void phase(String pattern, GenIsa inRegisters, GenIsa inVector) {
        direct(pattern, inRegisters);
        direct(pattern + PHASE_VECTOR, inVector);
    }

    private void direct(String pattern, GenIsa intrinsic) {
        row(pattern, new Direct(intrinsic));
    }

    private void row(String pattern, IgcBuiltin builtin) {
        for (String name : expand(pattern)) {
            if (rows.put(PREFIX + name, builtin) != null) {
                throw new IllegalStateException("two rows for " + name);
            }
        }
    }

    private static List<String> expand(String pattern) {
        int open = pattern.indexOf('{');
        if (open < 0) {
            return List.of(pattern);
        }
        int close = pattern.indexOf('}');
        List<String> names = new ArrayList<>();
        for (String rest : expand(pattern.substring(close + 1))) {
            for (String choice : pattern.substring(open + 1, close).split(",", -1)) {
                names.add(pattern.substring(0, open) + choice + rest);
            }
        }
        return names;
    }
}
