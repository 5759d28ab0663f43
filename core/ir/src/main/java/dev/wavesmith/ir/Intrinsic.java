package dev.wavesmith.ir;

import static dev.wavesmith.ir.IntrinsicTraits.COMMUTATIVE;
import static dev.wavesmith.ir.IntrinsicTraits.CONVERGENT;
import static dev.wavesmith.ir.IntrinsicTraits.DIVERGENT;
import static dev.wavesmith.ir.IntrinsicTraits.ELEMENT_WISE;
import static dev.wavesmith.ir.IntrinsicTraits.FLOAT_MODE;
import static dev.wavesmith.ir.IntrinsicTraits.HINT;
import static dev.wavesmith.ir.IntrinsicTraits.INTO_LDS;
import static dev.wavesmith.ir.IntrinsicTraits.PURE;
import static dev.wavesmith.ir.IntrinsicTraits.READS;
import static dev.wavesmith.ir.IntrinsicTraits.SIDE_EFFECTS;
import static dev.wavesmith.ir.IntrinsicTraits.SPECULATABLE;
import static dev.wavesmith.ir.IntrinsicTraits.UNIFORM;
import static dev.wavesmith.ir.IntrinsicTraits.WRITES;

import dev.wavesmith.base.Internal;
import dev.wavesmith.ir.internal.BufferAccess;
import dev.wavesmith.ir.internal.ImageAccess;
import dev.wavesmith.ir.internal.TypeMangling;
import java.util.HashMap;
import java.util.Map;

/**
 * The functions named {@code llvm.*} that Wavesmith knows. Later releases add constants.
 *
 * <p>A row gives the name, the types that are mangled into it, and the traits. The types are {@code r} for the result,
 * {@code a} and {@code b} for the fields of a struct result, a digit for that parameter, and {@code l} for the last
 * one. A row with {@code *} stands for a family of names.
 */
public enum Intrinsic {
    /** Not an intrinsic. */
    NONE("", "*", SIDE_EFFECTS),
    /** Named like an intrinsic, but not in this table. */
    UNKNOWN("", "*", SIDE_EFFECTS | CONVERGENT | DIVERGENT),

    // Integers
    ABS("abs", "r", ELEMENT_WISE),
    BITREVERSE("bitreverse", "r", ELEMENT_WISE),
    BSWAP("bswap", "r", ELEMENT_WISE),
    CTLZ("ctlz", "r", ELEMENT_WISE),
    CTPOP("ctpop", "r", ELEMENT_WISE),
    CTTZ("cttz", "r", ELEMENT_WISE),
    FSHL("fshl", "r", ELEMENT_WISE),
    FSHR("fshr", "r", ELEMENT_WISE),
    SSUB_SAT("ssub.sat", "r", ELEMENT_WISE),
    USUB_SAT("usub.sat", "r", ELEMENT_WISE),
    SSHL_SAT("sshl.sat", "r", ELEMENT_WISE),
    USHL_SAT("ushl.sat", "r", ELEMENT_WISE),
    SMAX("smax", "r", ELEMENT_WISE | COMMUTATIVE),
    SMIN("smin", "r", ELEMENT_WISE | COMMUTATIVE),
    UMAX("umax", "r", ELEMENT_WISE | COMMUTATIVE),
    UMIN("umin", "r", ELEMENT_WISE | COMMUTATIVE),
    SADD_SAT("sadd.sat", "r", ELEMENT_WISE | COMMUTATIVE),
    UADD_SAT("uadd.sat", "r", ELEMENT_WISE | COMMUTATIVE),
    SCMP("scmp", "r0", ELEMENT_WISE),
    UCMP("ucmp", "r0", ELEMENT_WISE),
    SADD_WITH_OVERFLOW("sadd.with.overflow", "0", SPECULATABLE | COMMUTATIVE),
    UADD_WITH_OVERFLOW("uadd.with.overflow", "0", SPECULATABLE | COMMUTATIVE),
    SMUL_WITH_OVERFLOW("smul.with.overflow", "0", SPECULATABLE | COMMUTATIVE),
    UMUL_WITH_OVERFLOW("umul.with.overflow", "0", SPECULATABLE | COMMUTATIVE),
    SSUB_WITH_OVERFLOW("ssub.with.overflow", "0", SPECULATABLE),
    USUB_WITH_OVERFLOW("usub.with.overflow", "0", SPECULATABLE),

    // Floating point
    FABS("fabs", "r", ELEMENT_WISE),
    COPYSIGN("copysign", "r", ELEMENT_WISE),
    CANONICALIZE("canonicalize", "r", ELEMENT_WISE),
    SQRT("sqrt", "r", ELEMENT_WISE),
    FLOOR("floor", "r", ELEMENT_WISE),
    CEIL("ceil", "r", ELEMENT_WISE),
    TRUNC("trunc", "r", ELEMENT_WISE),
    RINT("rint", "r", ELEMENT_WISE),
    NEARBYINT("nearbyint", "r", ELEMENT_WISE),
    ROUND("round", "r", ELEMENT_WISE),
    ROUNDEVEN("roundeven", "r", ELEMENT_WISE),
    SIN("sin", "r", ELEMENT_WISE),
    COS("cos", "r", ELEMENT_WISE),
    TAN("tan", "r", ELEMENT_WISE),
    ASIN("asin", "r", ELEMENT_WISE),
    ACOS("acos", "r", ELEMENT_WISE),
    ATAN("atan", "r", ELEMENT_WISE),
    ATAN2("atan2", "r", ELEMENT_WISE),
    SINH("sinh", "r", ELEMENT_WISE),
    COSH("cosh", "r", ELEMENT_WISE),
    TANH("tanh", "r", ELEMENT_WISE),
    EXP("exp", "r", ELEMENT_WISE),
    EXP2("exp2", "r", ELEMENT_WISE),
    EXP10("exp10", "r", ELEMENT_WISE),
    LOG("log", "r", ELEMENT_WISE),
    LOG2("log2", "r", ELEMENT_WISE),
    LOG10("log10", "r", ELEMENT_WISE),
    POW("pow", "r", ELEMENT_WISE),
    ARITHMETIC_FENCE("arithmetic.fence", "r", ELEMENT_WISE),
    FMA("fma", "r", ELEMENT_WISE | COMMUTATIVE),
    FMULADD("fmuladd", "r", ELEMENT_WISE | COMMUTATIVE),
    MINNUM("minnum", "r", ELEMENT_WISE | COMMUTATIVE),
    MAXNUM("maxnum", "r", ELEMENT_WISE | COMMUTATIVE),
    MINIMUM("minimum", "r", ELEMENT_WISE | COMMUTATIVE),
    MAXIMUM("maximum", "r", ELEMENT_WISE | COMMUTATIVE),
    MINIMUMNUM("minimumnum", "r", ELEMENT_WISE | COMMUTATIVE),
    MAXIMUMNUM("maximumnum", "r", ELEMENT_WISE | COMMUTATIVE),
    POWI("powi", "r1", ELEMENT_WISE),
    LDEXP("ldexp", "r1", ELEMENT_WISE),
    FREXP("frexp", "ab", SPECULATABLE),
    MODF("modf", "0", SPECULATABLE),
    SINCOS("sincos", "0", SPECULATABLE),
    IS_FPCLASS("is.fpclass", "0", ELEMENT_WISE),
    FPTOSI_SAT("fptosi.sat", "r0", ELEMENT_WISE),
    FPTOUI_SAT("fptoui.sat", "r0", ELEMENT_WISE),
    LROUND("lround", "r0", ELEMENT_WISE),
    LLROUND("llround", "r0", ELEMENT_WISE),
    LRINT("lrint", "r0", ELEMENT_WISE),
    LLRINT("llrint", "r0", ELEMENT_WISE),
    FPTRUNC_ROUND("fptrunc.round", "r0", ELEMENT_WISE),
    CONVERT_FROM_FP16("convert.from.fp16", "r", SPECULATABLE),
    CONVERT_TO_FP16("convert.to.fp16", "0", SPECULATABLE),
    GET_ROUNDING("get.rounding", "", READS),
    SET_ROUNDING("set.rounding", "", SIDE_EFFECTS | FLOAT_MODE),
    GET_FPMODE("get.fpmode", "r", READS | FLOAT_MODE),
    GET_FPENV("get.fpenv", "r", READS | FLOAT_MODE),
    SET_FPENV("set.fpenv", "0", SIDE_EFFECTS | FLOAT_MODE),

    // Vectors
    VECTOR_REDUCE_ADD("vector.reduce.add", "0", SPECULATABLE),
    VECTOR_REDUCE_MUL("vector.reduce.mul", "0", SPECULATABLE),
    VECTOR_REDUCE_AND("vector.reduce.and", "0", SPECULATABLE),
    VECTOR_REDUCE_OR("vector.reduce.or", "0", SPECULATABLE),
    VECTOR_REDUCE_XOR("vector.reduce.xor", "0", SPECULATABLE),
    VECTOR_REDUCE_SMAX("vector.reduce.smax", "0", SPECULATABLE),
    VECTOR_REDUCE_SMIN("vector.reduce.smin", "0", SPECULATABLE),
    VECTOR_REDUCE_UMAX("vector.reduce.umax", "0", SPECULATABLE),
    VECTOR_REDUCE_UMIN("vector.reduce.umin", "0", SPECULATABLE),
    VECTOR_REDUCE_FMAX("vector.reduce.fmax", "0", SPECULATABLE),
    VECTOR_REDUCE_FMIN("vector.reduce.fmin", "0", SPECULATABLE),
    VECTOR_REDUCE_FMAXIMUM("vector.reduce.fmaximum", "0", SPECULATABLE),
    VECTOR_REDUCE_FMINIMUM("vector.reduce.fminimum", "0", SPECULATABLE),
    VECTOR_REDUCE_FADD("vector.reduce.fadd", "1", SPECULATABLE),
    VECTOR_REDUCE_FMUL("vector.reduce.fmul", "1", SPECULATABLE),
    VECTOR_EXTRACT("vector.extract", "r0", SPECULATABLE),
    VECTOR_INSERT("vector.insert", "r1", SPECULATABLE),
    VECTOR_REVERSE("vector.reverse", "r", SPECULATABLE),

    // Memory
    MEMCPY("memcpy", "012", READS | WRITES),
    MEMCPY_INLINE("memcpy.inline", "012", READS | WRITES),
    MEMMOVE("memmove", "012", READS | WRITES),
    MEMSET("memset", "02", WRITES),
    MEMSET_INLINE("memset.inline", "02", WRITES),
    MASKED_LOAD("masked.load", "r0", READS),
    MASKED_GATHER("masked.gather", "r0", READS),
    MASKED_STORE("masked.store", "01", WRITES),
    MASKED_SCATTER("masked.scatter", "01", WRITES),
    PTRMASK("ptrmask", "r1", ELEMENT_WISE),
    OBJECTSIZE("objectsize", "r0", SPECULATABLE),
    LAUNDER_INVARIANT_GROUP("launder.invariant.group", "r", SPECULATABLE),
    STRIP_INVARIANT_GROUP("strip.invariant.group", "r", SPECULATABLE),
    STACKSAVE("stacksave", "r", SIDE_EFFECTS),
    STACKRESTORE("stackrestore", "0", SIDE_EFFECTS),
    VA_START("va_start", "0", SIDE_EFFECTS),
    VA_END("va_end", "0", SIDE_EFFECTS),
    VA_COPY("va_copy", "0", SIDE_EFFECTS),
    FRAMEADDRESS("frameaddress", "r", PURE),
    RETURNADDRESS("returnaddress", "", PURE),

    // Hints
    LIFETIME_START("lifetime.start", "l", SIDE_EFFECTS | HINT),
    LIFETIME_END("lifetime.end", "l", SIDE_EFFECTS | HINT),
    INVARIANT_START("invariant.start", "l", SIDE_EFFECTS | HINT),
    INVARIANT_END("invariant.end", "l", SIDE_EFFECTS | HINT),
    ASSUME("assume", "", SIDE_EFFECTS | HINT),
    SIDEEFFECT("sideeffect", "", SIDE_EFFECTS | HINT),
    EXPERIMENTAL_NOALIAS_SCOPE_DECL("experimental.noalias.scope.decl", "", SIDE_EFFECTS | HINT),
    FAKE_USE("fake.use", "", SIDE_EFFECTS | HINT),
    PREFETCH("prefetch", "0", SIDE_EFFECTS | HINT),
    VAR_ANNOTATION("var.annotation", "01", SIDE_EFFECTS | HINT),
    PTR_ANNOTATION("ptr.annotation", "r1", SIDE_EFFECTS),
    ANNOTATION("annotation", "r1", SIDE_EFFECTS),
    DONOTHING("donothing", "", PURE | HINT),
    EXPECT("expect", "r", SPECULATABLE),
    EXPECT_WITH_PROBABILITY("expect.with.probability", "r", SPECULATABLE),
    SSA_COPY("ssa.copy", "r", SPECULATABLE),
    IS_CONSTANT("is.constant", "0", PURE),
    ALLOW_RUNTIME_CHECK("allow.runtime.check", "", SIDE_EFFECTS),
    ALLOW_UBSAN_CHECK("allow.ubsan.check", "", SIDE_EFFECTS),

    // Control and machine state
    TRAP("trap", "", SIDE_EFFECTS),
    DEBUGTRAP("debugtrap", "", SIDE_EFFECTS),
    UBSANTRAP("ubsantrap", "", SIDE_EFFECTS),
    READCYCLECOUNTER("readcyclecounter", "", SIDE_EFFECTS | UNIFORM),
    READSTEADYCOUNTER("readsteadycounter", "", SIDE_EFFECTS | UNIFORM),
    READ_REGISTER("read_register", "r", READS | CONVERGENT),
    WRITE_REGISTER("write_register", "1", SIDE_EFFECTS),
    EXPERIMENTAL_CONVERGENCE_ENTRY("experimental.convergence.entry", "", CONVERGENT),
    EXPERIMENTAL_CONVERGENCE_ANCHOR("experimental.convergence.anchor", "", CONVERGENT),
    EXPERIMENTAL_CONVERGENCE_LOOP("experimental.convergence.loop", "", CONVERGENT),

    // Intel's Xe: what its back end turns builtins into; see XePrimitives
    @Internal
    XE_PAYLOAD("xe.payload", "r", SPECULATABLE | UNIFORM),
    @Internal
    XE_GROUP_ID("xe.group.id", "", SPECULATABLE | UNIFORM),
    @Internal
    XE_THREAD_CHANNELS("xe.thread.channels", "", SPECULATABLE | UNIFORM),
    @Internal
    XE_LOCAL_ID("xe.local.id", "", SPECULATABLE | DIVERGENT),
    @Internal
    XE_CHANNEL("xe.channel", "", SPECULATABLE | DIVERGENT),
    @Internal
    XE_PRIVATE("xe.private", "", SIDE_EFFECTS | DIVERGENT),
    @Internal
    XE_INVERSE("xe.inverse", "", SPECULATABLE),
    @Internal
    XE_INVERSE_ROOT("xe.inverse.root", "", SPECULATABLE),
    @Internal
    XE_BALLOT("xe.ballot", "", CONVERGENT | UNIFORM),
    @Internal
    XE_BROADCAST("xe.broadcast", "", CONVERGENT | UNIFORM),
    @Internal
    XE_SHUFFLE("xe.shuffle", "", CONVERGENT | DIVERGENT),
    @Internal
    XE_BARRIER("xe.barrier", "", SIDE_EFFECTS | CONVERGENT),
    @Internal
    XE_IMAGE_PROPERTY("xe.image.property", "", SPECULATABLE),
    @Internal
    XE_INLINE_SAMPLER("xe.inline.sampler", "r", SPECULATABLE | UNIFORM),
    @Internal
    XE_IMAGE_SAMPLE("xe.image.sample", "", PURE | DIVERGENT),
    @Internal
    XE_IMAGE_FETCH("xe.image.fetch", "", PURE | DIVERGENT),
    @Internal
    XE_IMAGE_LOAD("xe.image.load", "", READS | DIVERGENT),
    @Internal
    XE_IMAGE_STORE("xe.image.store", "", WRITES),
    @Internal
    XE_BLOCK_LOAD("xe.block.load", "r0", READS | CONVERGENT | DIVERGENT),
    @Internal
    XE_BLOCK_STORE("xe.block.store", "02", WRITES | CONVERGENT),
    @Internal
    XE_MATRIX_PRODUCT("xe.matrix.product", "r", CONVERGENT | DIVERGENT),

    // AMDGPU: where a work-item is
    AMDGCN_WORKITEM_ID_X("amdgcn.workitem.id.x", "", SPECULATABLE | DIVERGENT),
    AMDGCN_WORKITEM_ID_Y("amdgcn.workitem.id.y", "", SPECULATABLE | DIVERGENT),
    AMDGCN_WORKITEM_ID_Z("amdgcn.workitem.id.z", "", SPECULATABLE | DIVERGENT),
    AMDGCN_MBCNT_LO("amdgcn.mbcnt.lo", "", SPECULATABLE | DIVERGENT),
    AMDGCN_MBCNT_HI("amdgcn.mbcnt.hi", "", SPECULATABLE | DIVERGENT),
    AMDGCN_WORKGROUP_ID_X("amdgcn.workgroup.id.x", "", SPECULATABLE | UNIFORM),
    AMDGCN_WORKGROUP_ID_Y("amdgcn.workgroup.id.y", "", SPECULATABLE | UNIFORM),
    AMDGCN_WORKGROUP_ID_Z("amdgcn.workgroup.id.z", "", SPECULATABLE | UNIFORM),
    AMDGCN_DISPATCH_PTR("amdgcn.dispatch.ptr", "", SPECULATABLE | UNIFORM),
    AMDGCN_DISPATCH_ID("amdgcn.dispatch.id", "", SPECULATABLE | UNIFORM),
    AMDGCN_QUEUE_PTR("amdgcn.queue.ptr", "", SPECULATABLE | UNIFORM),
    AMDGCN_KERNARG_SEGMENT_PTR("amdgcn.kernarg.segment.ptr", "", SPECULATABLE | UNIFORM),
    AMDGCN_IMPLICITARG_PTR("amdgcn.implicitarg.ptr", "", SPECULATABLE | UNIFORM),
    AMDGCN_IMPLICIT_BUFFER_PTR("amdgcn.implicit.buffer.ptr", "", SPECULATABLE | UNIFORM),
    AMDGCN_LDS_KERNEL_ID("amdgcn.lds.kernel.id", "", SPECULATABLE | UNIFORM),
    AMDGCN_GROUPSTATICSIZE("amdgcn.groupstaticsize", "", SPECULATABLE | UNIFORM),
    AMDGCN_WAVEFRONTSIZE("amdgcn.wavefrontsize", "", SPECULATABLE | UNIFORM),
    AMDGCN_WAVE_ID("amdgcn.wave.id", "", SPECULATABLE | UNIFORM),
    AMDGCN_IS_SHARED("amdgcn.is.shared", "", SPECULATABLE),
    AMDGCN_IS_PRIVATE("amdgcn.is.private", "", SPECULATABLE),
    AMDGCN_ADDRSPACECAST_NONNULL("amdgcn.addrspacecast.nonnull", "r0", SPECULATABLE),
    AMDGCN_MAKE_BUFFER_RSRC("amdgcn.make.buffer.rsrc", "r0", SPECULATABLE),

    // AMDGPU: arithmetic
    AMDGCN_RCP("amdgcn.rcp", "r", SPECULATABLE),
    AMDGCN_RSQ("amdgcn.rsq", "r", SPECULATABLE),
    AMDGCN_RSQ_CLAMP("amdgcn.rsq.clamp", "r", SPECULATABLE),
    AMDGCN_SQRT("amdgcn.sqrt", "r", SPECULATABLE),
    AMDGCN_SIN("amdgcn.sin", "r", SPECULATABLE),
    AMDGCN_COS("amdgcn.cos", "r", SPECULATABLE),
    AMDGCN_LOG("amdgcn.log", "r", SPECULATABLE),
    AMDGCN_EXP2("amdgcn.exp2", "r", SPECULATABLE),
    AMDGCN_LOG_CLAMP("amdgcn.log.clamp", "r", SPECULATABLE),
    AMDGCN_FRACT("amdgcn.fract", "r", SPECULATABLE),
    AMDGCN_FREXP_MANT("amdgcn.frexp.mant", "r", SPECULATABLE),
    AMDGCN_FMED3("amdgcn.fmed3", "r", SPECULATABLE),
    AMDGCN_DIV_FMAS("amdgcn.div.fmas", "r", SPECULATABLE),
    AMDGCN_DIV_FIXUP("amdgcn.div.fixup", "r", SPECULATABLE),
    AMDGCN_TRIG_PREOP("amdgcn.trig.preop", "r", SPECULATABLE),
    AMDGCN_FMAD_FTZ("amdgcn.fmad.ftz", "r", SPECULATABLE),
    AMDGCN_UBFE("amdgcn.ubfe", "r", SPECULATABLE),
    AMDGCN_SBFE("amdgcn.sbfe", "r", SPECULATABLE),
    AMDGCN_SFFBH("amdgcn.sffbh", "r", SPECULATABLE),
    AMDGCN_BITOP3("amdgcn.bitop3", "r", SPECULATABLE),
    AMDGCN_TANH("amdgcn.tanh", "r", SPECULATABLE),
    AMDGCN_FREXP_EXP("amdgcn.frexp.exp", "r0", SPECULATABLE),
    AMDGCN_CLASS("amdgcn.class", "0", SPECULATABLE),
    AMDGCN_DIV_SCALE("amdgcn.div.scale", "0", SPECULATABLE),
    AMDGCN_MUL_I24("amdgcn.mul.i24", "r", SPECULATABLE | COMMUTATIVE),
    AMDGCN_MUL_U24("amdgcn.mul.u24", "r", SPECULATABLE | COMMUTATIVE),
    AMDGCN_MULHI_I24("amdgcn.mulhi.i24", "", SPECULATABLE | COMMUTATIVE),
    AMDGCN_MULHI_U24("amdgcn.mulhi.u24", "", SPECULATABLE | COMMUTATIVE),
    AMDGCN_FMUL_LEGACY("amdgcn.fmul.legacy", "", SPECULATABLE | COMMUTATIVE),
    AMDGCN_FMA_LEGACY("amdgcn.fma.legacy", "", SPECULATABLE | COMMUTATIVE),
    AMDGCN_RCP_LEGACY("amdgcn.rcp.legacy", "", SPECULATABLE),
    AMDGCN_RSQ_LEGACY("amdgcn.rsq.legacy", "", SPECULATABLE),
    AMDGCN_FDIV_FAST("amdgcn.fdiv.fast", "", SPECULATABLE),
    AMDGCN_ALIGNBYTE("amdgcn.alignbyte", "", SPECULATABLE),
    AMDGCN_PERM("amdgcn.perm", "", SPECULATABLE),
    AMDGCN_LERP("amdgcn.lerp", "", SPECULATABLE),
    AMDGCN_SAD_U8("amdgcn.sad.u8", "", SPECULATABLE),
    AMDGCN_SAD_HI_U8("amdgcn.sad.hi.u8", "", SPECULATABLE),
    AMDGCN_SAD_U16("amdgcn.sad.u16", "", SPECULATABLE),
    AMDGCN_MSAD_U8("amdgcn.msad.u8", "", SPECULATABLE),
    AMDGCN_QSAD_PK_U16_U8("amdgcn.qsad.pk.u16.u8", "", SPECULATABLE),
    AMDGCN_MQSAD_PK_U16_U8("amdgcn.mqsad.pk.u16.u8", "", SPECULATABLE),
    AMDGCN_MQSAD_U32_U8("amdgcn.mqsad.u32.u8", "", SPECULATABLE),
    AMDGCN_CUBEID("amdgcn.cubeid", "", SPECULATABLE),
    AMDGCN_CUBEMA("amdgcn.cubema", "", SPECULATABLE),
    AMDGCN_CUBESC("amdgcn.cubesc", "", SPECULATABLE),
    AMDGCN_CUBETC("amdgcn.cubetc", "", SPECULATABLE),
    AMDGCN_CVT_PKRTZ("amdgcn.cvt.pkrtz", "", SPECULATABLE),
    AMDGCN_CVT_PKNORM_I16("amdgcn.cvt.pknorm.i16", "", SPECULATABLE),
    AMDGCN_CVT_PKNORM_U16("amdgcn.cvt.pknorm.u16", "", SPECULATABLE),
    AMDGCN_CVT_PK_I16("amdgcn.cvt.pk.i16", "", SPECULATABLE),
    AMDGCN_CVT_PK_U16("amdgcn.cvt.pk.u16", "", SPECULATABLE),
    AMDGCN_CVT_PK_U8_F32("amdgcn.cvt.pk.u8.f32", "", SPECULATABLE),
    AMDGCN_CVT_OFF_F32_I4("amdgcn.cvt.off.f32.i4", "", SPECULATABLE),
    AMDGCN_CVT_F32_FP8("amdgcn.cvt.f32.fp8", "", SPECULATABLE),
    AMDGCN_CVT_F32_BF8("amdgcn.cvt.f32.bf8", "", SPECULATABLE),
    AMDGCN_CVT_PK_F32_FP8("amdgcn.cvt.pk.f32.fp8", "", SPECULATABLE),
    AMDGCN_CVT_PK_F32_BF8("amdgcn.cvt.pk.f32.bf8", "", SPECULATABLE),
    AMDGCN_CVT_PK_FP8_F32("amdgcn.cvt.pk.fp8.f32", "", SPECULATABLE),
    AMDGCN_CVT_PK_BF8_F32("amdgcn.cvt.pk.bf8.f32", "", SPECULATABLE),
    AMDGCN_DOT4_F32_FP8_FP8("amdgcn.dot4.f32.fp8.fp8", "", SPECULATABLE),
    AMDGCN_DOT4_F32_FP8_BF8("amdgcn.dot4.f32.fp8.bf8", "", SPECULATABLE),
    AMDGCN_DOT4_F32_BF8_FP8("amdgcn.dot4.f32.bf8.fp8", "", SPECULATABLE),
    AMDGCN_DOT4_F32_BF8_BF8("amdgcn.dot4.f32.bf8.bf8", "", SPECULATABLE),
    AMDGCN_ASHR_PK_I8_I32("amdgcn.ashr.pk.i8.i32", "", SPECULATABLE),
    AMDGCN_ASHR_PK_U8_I32("amdgcn.ashr.pk.u8.i32", "", SPECULATABLE),
    AMDGCN_DEAD("amdgcn.dead", "r", SPECULATABLE),
    AMDGCN_PRNG_B32("amdgcn.prng.b32", "", SPECULATABLE),
    AMDGCN_FDOT2("amdgcn.fdot2", "", SPECULATABLE),
    AMDGCN_FDOT2C_F32_BF16("amdgcn.fdot2c.f32.bf16", "", SPECULATABLE),
    AMDGCN_FDOT2_F16_F16("amdgcn.fdot2.f16.f16", "", SPECULATABLE),
    AMDGCN_FDOT2_BF16_BF16("amdgcn.fdot2.bf16.bf16", "", SPECULATABLE),
    AMDGCN_FDOT2_F32_BF16("amdgcn.fdot2.f32.bf16", "", SPECULATABLE),
    AMDGCN_SDOT2("amdgcn.sdot2", "", SPECULATABLE),
    AMDGCN_UDOT2("amdgcn.udot2", "", SPECULATABLE),
    AMDGCN_SDOT4("amdgcn.sdot4", "", SPECULATABLE),
    AMDGCN_UDOT4("amdgcn.udot4", "", SPECULATABLE),
    AMDGCN_SUDOT4("amdgcn.sudot4", "", SPECULATABLE),
    AMDGCN_SDOT8("amdgcn.sdot8", "", SPECULATABLE),
    AMDGCN_UDOT8("amdgcn.udot8", "", SPECULATABLE),
    AMDGCN_SUDOT8("amdgcn.sudot8", "", SPECULATABLE),

    // AMDGPU: across lanes
    AMDGCN_READFIRSTLANE("amdgcn.readfirstlane", "r", CONVERGENT | UNIFORM),
    AMDGCN_READLANE("amdgcn.readlane", "r", CONVERGENT | UNIFORM),
    AMDGCN_BALLOT("amdgcn.ballot", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_UMIN("amdgcn.wave.reduce.umin", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_UMAX("amdgcn.wave.reduce.umax", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_MIN("amdgcn.wave.reduce.min", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_MAX("amdgcn.wave.reduce.max", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_ADD("amdgcn.wave.reduce.add", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_SUB("amdgcn.wave.reduce.sub", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_AND("amdgcn.wave.reduce.and", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_OR("amdgcn.wave.reduce.or", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_XOR("amdgcn.wave.reduce.xor", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_FADD("amdgcn.wave.reduce.fadd", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_FSUB("amdgcn.wave.reduce.fsub", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_FMIN("amdgcn.wave.reduce.fmin", "r", CONVERGENT | UNIFORM),
    AMDGCN_WAVE_REDUCE_FMAX("amdgcn.wave.reduce.fmax", "r", CONVERGENT | UNIFORM),
    AMDGCN_S_QUADMASK("amdgcn.s.quadmask", "r", CONVERGENT | UNIFORM),
    AMDGCN_S_WQM("amdgcn.s.wqm", "r", CONVERGENT | UNIFORM),
    AMDGCN_ICMP("amdgcn.icmp", "r0", CONVERGENT | UNIFORM),
    AMDGCN_FCMP("amdgcn.fcmp", "r0", CONVERGENT | UNIFORM),
    AMDGCN_S_BITREPLICATE("amdgcn.s.bitreplicate", "", CONVERGENT | UNIFORM),
    AMDGCN_WRITELANE("amdgcn.writelane", "r", CONVERGENT | DIVERGENT),
    AMDGCN_MOV_DPP("amdgcn.mov.dpp", "r", CONVERGENT | DIVERGENT),
    AMDGCN_MOV_DPP8("amdgcn.mov.dpp8", "r", CONVERGENT | DIVERGENT),
    AMDGCN_UPDATE_DPP("amdgcn.update.dpp", "r", CONVERGENT | DIVERGENT),
    AMDGCN_PERMLANE16("amdgcn.permlane16", "r", CONVERGENT | DIVERGENT),
    AMDGCN_PERMLANEX16("amdgcn.permlanex16", "r", CONVERGENT | DIVERGENT),
    AMDGCN_PERMLANE64("amdgcn.permlane64", "r", CONVERGENT | DIVERGENT),
    AMDGCN_SET_INACTIVE("amdgcn.set.inactive", "r", CONVERGENT | DIVERGENT),
    AMDGCN_INVERSE_BALLOT("amdgcn.inverse.ballot", "0", CONVERGENT | DIVERGENT),
    AMDGCN_DS_SWIZZLE("amdgcn.ds.swizzle", "", CONVERGENT | DIVERGENT),
    AMDGCN_DS_PERMUTE("amdgcn.ds.permute", "", CONVERGENT | DIVERGENT),
    AMDGCN_DS_BPERMUTE("amdgcn.ds.bpermute", "", CONVERGENT | DIVERGENT),
    AMDGCN_PERMLANE16_VAR("amdgcn.permlane16.var", "", CONVERGENT | DIVERGENT),
    AMDGCN_PERMLANEX16_VAR("amdgcn.permlanex16.var", "", CONVERGENT | DIVERGENT),
    AMDGCN_PERMLANE16_SWAP("amdgcn.permlane16.swap", "", CONVERGENT | DIVERGENT),
    AMDGCN_PERMLANE32_SWAP("amdgcn.permlane32.swap", "", CONVERGENT | DIVERGENT),
    AMDGCN_DS_BPERMUTE_FI_B32("amdgcn.ds.bpermute.fi.b32", "", CONVERGENT | DIVERGENT),
    AMDGCN_WAVE_SHUFFLE("amdgcn.wave.shuffle", "r", CONVERGENT | DIVERGENT),
    AMDGCN_WQM_VOTE("amdgcn.wqm.vote", "", CONVERGENT | DIVERGENT),
    AMDGCN_STRICT_WWM("amdgcn.strict.wwm", "r", CONVERGENT),
    AMDGCN_WWM("amdgcn.wwm", "r", CONVERGENT),
    AMDGCN_STRICT_WQM("amdgcn.strict.wqm", "r", CONVERGENT),
    AMDGCN_WQM("amdgcn.wqm", "r", CONVERGENT),
    AMDGCN_SOFTWQM("amdgcn.softwqm", "r", CONVERGENT),

    // AMDGPU: synchronization and machine state
    AMDGCN_S_BARRIER("amdgcn.s.barrier", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_S_BARRIER_SIGNAL("amdgcn.s.barrier.signal", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_S_BARRIER_WAIT("amdgcn.s.barrier.wait", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_S_BARRIER_SIGNAL_ISFIRST("amdgcn.s.barrier.signal.isfirst", "", SIDE_EFFECTS | CONVERGENT | UNIFORM),
    AMDGCN_S_GET_BARRIER_STATE("amdgcn.s.get.barrier.state", "", SIDE_EFFECTS | CONVERGENT | UNIFORM),
    AMDGCN_DS_GWS_INIT("amdgcn.ds.gws.init", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_DS_GWS_BARRIER("amdgcn.ds.gws.barrier", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_DS_GWS_SEMA_V("amdgcn.ds.gws.sema.v", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_DS_GWS_SEMA_P("amdgcn.ds.gws.sema.p", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_DS_GWS_SEMA_BR("amdgcn.ds.gws.sema.br", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_DS_GWS_SEMA_RELEASE_ALL("amdgcn.ds.gws.sema.release.all", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_WAVE_BARRIER("amdgcn.wave.barrier", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_SCHED_BARRIER("amdgcn.sched.barrier", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_SCHED_GROUP_BARRIER("amdgcn.sched.group.barrier", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_IGLP_OPT("amdgcn.iglp.opt", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_ENDPGM("amdgcn.endpgm", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_UNREACHABLE("amdgcn.unreachable", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_KILL("amdgcn.kill", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_INIT_EXEC("amdgcn.init.exec", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_S_SENDMSG("amdgcn.s.sendmsg", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_S_SENDMSGHALT("amdgcn.s.sendmsghalt", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_S_WAITCNT("amdgcn.s.waitcnt", "", SIDE_EFFECTS),
    AMDGCN_S_SLEEP("amdgcn.s.sleep", "", SIDE_EFFECTS),
    AMDGCN_S_SLEEP_VAR("amdgcn.s.sleep.var", "", SIDE_EFFECTS),
    AMDGCN_S_WAIT_LOADCNT("amdgcn.s.wait.loadcnt", "", SIDE_EFFECTS),
    AMDGCN_S_WAIT_STORECNT("amdgcn.s.wait.storecnt", "", SIDE_EFFECTS),
    AMDGCN_S_WAIT_SAMPLECNT("amdgcn.s.wait.samplecnt", "", SIDE_EFFECTS),
    AMDGCN_S_WAIT_BVHCNT("amdgcn.s.wait.bvhcnt", "", SIDE_EFFECTS),
    AMDGCN_S_WAIT_EXPCNT("amdgcn.s.wait.expcnt", "", SIDE_EFFECTS),
    AMDGCN_S_WAIT_DSCNT("amdgcn.s.wait.dscnt", "", SIDE_EFFECTS),
    AMDGCN_S_WAIT_KMCNT("amdgcn.s.wait.kmcnt", "", SIDE_EFFECTS),
    AMDGCN_S_NOP("amdgcn.s.nop", "", SIDE_EFFECTS),
    AMDGCN_S_SETPRIO("amdgcn.s.setprio", "", SIDE_EFFECTS),
    AMDGCN_S_SETHALT("amdgcn.s.sethalt", "", SIDE_EFFECTS),
    AMDGCN_S_SETREG("amdgcn.s.setreg", "", SIDE_EFFECTS | FLOAT_MODE),
    AMDGCN_S_INCPERFLEVEL("amdgcn.s.incperflevel", "", SIDE_EFFECTS),
    AMDGCN_S_DECPERFLEVEL("amdgcn.s.decperflevel", "", SIDE_EFFECTS),
    AMDGCN_S_DCACHE_INV("amdgcn.s.dcache.inv", "", SIDE_EFFECTS),
    AMDGCN_S_DCACHE_INV_VOL("amdgcn.s.dcache.inv.vol", "", SIDE_EFFECTS),
    AMDGCN_S_DCACHE_WB("amdgcn.s.dcache.wb", "", SIDE_EFFECTS),
    AMDGCN_S_DCACHE_WB_VOL("amdgcn.s.dcache.wb.vol", "", SIDE_EFFECTS),
    AMDGCN_BUFFER_WBINVL1("amdgcn.buffer.wbinvl1", "", SIDE_EFFECTS),
    AMDGCN_BUFFER_WBINVL1_VOL("amdgcn.buffer.wbinvl1.vol", "", SIDE_EFFECTS),
    AMDGCN_BUFFER_WBINVL1_SC("amdgcn.buffer.wbinvl1.sc", "", SIDE_EFFECTS),
    AMDGCN_S_GETREG("amdgcn.s.getreg", "", SIDE_EFFECTS | UNIFORM | FLOAT_MODE),
    AMDGCN_S_MEMTIME("amdgcn.s.memtime", "", SIDE_EFFECTS | UNIFORM),
    AMDGCN_S_MEMREALTIME("amdgcn.s.memrealtime", "", SIDE_EFFECTS | UNIFORM),
    AMDGCN_S_GET_WAVEID_IN_WORKGROUP("amdgcn.s.get.waveid.in.workgroup", "", SIDE_EFFECTS | UNIFORM),
    AMDGCN_S_SENDMSG_RTN("amdgcn.s.sendmsg.rtn", "r", SIDE_EFFECTS | UNIFORM),
    AMDGCN_S_GETPC("amdgcn.s.getpc", "", SPECULATABLE | UNIFORM),
    AMDGCN_DS_APPEND("amdgcn.ds.append", "0", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_DS_CONSUME("amdgcn.ds.consume", "0", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_GLOBAL_ATOMIC_CSUB("amdgcn.global.atomic.csub", "0", READS | WRITES | DIVERGENT),
    AMDGCN_FLAT_ATOMIC_FMIN_NUM("amdgcn.flat.atomic.fmin.num", "r01", READS | WRITES | DIVERGENT),
    AMDGCN_FLAT_ATOMIC_FMAX_NUM("amdgcn.flat.atomic.fmax.num", "r01", READS | WRITES | DIVERGENT),
    AMDGCN_GLOBAL_ATOMIC_FMIN_NUM("amdgcn.global.atomic.fmin.num", "r01", READS | WRITES | DIVERGENT),
    AMDGCN_GLOBAL_ATOMIC_FMAX_NUM("amdgcn.global.atomic.fmax.num", "r01", READS | WRITES | DIVERGENT),
    AMDGCN_S_BUFFER_LOAD("amdgcn.s.buffer.load", "r", PURE),
    AMDGCN_LOAD_TO_LDS("amdgcn.load.to.lds", "0", READS | WRITES | INTO_LDS),
    AMDGCN_LOAD_ASYNC_TO_LDS("amdgcn.load.async.to.lds", "0", READS | WRITES | INTO_LDS),
    AMDGCN_GLOBAL_LOAD_ASYNC_LDS("amdgcn.global.load.async.lds", "", READS | WRITES | INTO_LDS),
    AMDGCN_ASYNCMARK("amdgcn.asyncmark", "", READS | WRITES | SIDE_EFFECTS),
    AMDGCN_WAIT_ASYNCMARK("amdgcn.wait.asyncmark", "", READS | WRITES | SIDE_EFFECTS),
    AMDGCN_GLOBAL_LOAD_LDS("amdgcn.global.load.lds", "", READS | WRITES | INTO_LDS),
    AMDGCN_DS_READ_TR4_B64("amdgcn.ds.read.tr4.b64", "r", READS | CONVERGENT | DIVERGENT),
    AMDGCN_DS_READ_TR6_B96("amdgcn.ds.read.tr6.b96", "r", READS | CONVERGENT | DIVERGENT),
    AMDGCN_DS_READ_TR8_B64("amdgcn.ds.read.tr8.b64", "r", READS | CONVERGENT | DIVERGENT),
    AMDGCN_DS_READ_TR16_B64("amdgcn.ds.read.tr16.b64", "r", READS | CONVERGENT | DIVERGENT),
    AMDGCN_GLOBAL_LOAD_TR_B64("amdgcn.global.load.tr.b64", "r", READS | CONVERGENT | DIVERGENT),
    AMDGCN_GLOBAL_LOAD_TR_B128("amdgcn.global.load.tr.b128", "r", READS | CONVERGENT | DIVERGENT),
    AMDGCN_S_PREFETCH_DATA("amdgcn.s.prefetch.data", "0", SIDE_EFFECTS | HINT),
    AMDGCN_S_BUFFER_PREFETCH_DATA("amdgcn.s.buffer.prefetch.data", "", SIDE_EFFECTS | HINT),
    AMDGCN_S_TTRACEDATA("amdgcn.s.ttracedata", "", SIDE_EFFECTS),
    AMDGCN_S_TTRACEDATA_IMM("amdgcn.s.ttracedata.imm", "", SIDE_EFFECTS),
    AMDGCN_RELOC_CONSTANT("amdgcn.reloc.constant", "", SPECULATABLE | UNIFORM),

    // AMDGPU: graphics stages
    AMDGCN_EXP("amdgcn.exp", "2", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_EXP_ROW("amdgcn.exp.row", "2", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_EXP_COMPR("amdgcn.exp.compr", "2", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_INTERP_MOV("amdgcn.interp.mov", "", SPECULATABLE | DIVERGENT),
    AMDGCN_INTERP_P1("amdgcn.interp.p1", "", SPECULATABLE | DIVERGENT),
    AMDGCN_INTERP_P2("amdgcn.interp.p2", "", SPECULATABLE | DIVERGENT),
    AMDGCN_INTERP_P1_F16("amdgcn.interp.p1.f16", "", SPECULATABLE | DIVERGENT),
    AMDGCN_INTERP_P2_F16("amdgcn.interp.p2.f16", "", SPECULATABLE | DIVERGENT),
    AMDGCN_INTERP_INREG_P10("amdgcn.interp.inreg.p10", "", CONVERGENT | DIVERGENT),
    AMDGCN_INTERP_INREG_P2("amdgcn.interp.inreg.p2", "", CONVERGENT | DIVERGENT),
    AMDGCN_INTERP_INREG_P10_F16("amdgcn.interp.inreg.p10.f16", "", CONVERGENT | DIVERGENT),
    AMDGCN_INTERP_INREG_P2_F16("amdgcn.interp.inreg.p2.f16", "", CONVERGENT | DIVERGENT),
    AMDGCN_INTERP_P10_RTZ_F16("amdgcn.interp.p10.rtz.f16", "", CONVERGENT | DIVERGENT),
    AMDGCN_INTERP_P2_RTZ_F16("amdgcn.interp.p2.rtz.f16", "", CONVERGENT | DIVERGENT),
    AMDGCN_LDS_PARAM_LOAD("amdgcn.lds.param.load", "", CONVERGENT | DIVERGENT),
    AMDGCN_LDS_DIRECT_LOAD("amdgcn.lds.direct.load", "r", READS | CONVERGENT | DIVERGENT),
    AMDGCN_WQM_DEMOTE("amdgcn.wqm.demote", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_PS_LIVE("amdgcn.ps.live", "", CONVERGENT | DIVERGENT),
    AMDGCN_LIVE_MASK("amdgcn.live.mask", "", SIDE_EFFECTS | DIVERGENT),
    AMDGCN_INIT_EXEC_FROM_INPUT("amdgcn.init.exec.from.input", "", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_INIT_WHOLE_WAVE("amdgcn.init.whole.wave", "", SIDE_EFFECTS | CONVERGENT | DIVERGENT),
    AMDGCN_SET_INACTIVE_CHAIN_ARG("amdgcn.set.inactive.chain.arg", "r", CONVERGENT | DIVERGENT),
    AMDGCN_CS_CHAIN("amdgcn.cs.chain", "0123", SIDE_EFFECTS | CONVERGENT),
    AMDGCN_CALL_WHOLE_WAVE("amdgcn.call.whole.wave", "r0", SIDE_EFFECTS | CONVERGENT | DIVERGENT),
    AMDGCN_S_WAIT_EVENT_EXPORT_READY("amdgcn.s.wait.event.export.ready", "", SIDE_EFFECTS),
    AMDGCN_POPS_EXITING_WAVE_ID("amdgcn.pops.exiting.wave.id", "", SIDE_EFFECTS | UNIFORM),
    AMDGCN_DS_ORDERED_ADD("amdgcn.ds.ordered.add", "", SIDE_EFFECTS | CONVERGENT | DIVERGENT),
    AMDGCN_DS_ORDERED_SWAP("amdgcn.ds.ordered.swap", "", SIDE_EFFECTS | CONVERGENT | DIVERGENT),
    AMDGCN_DS_ADD_GS_REG_RTN("amdgcn.ds.add.gs.reg.rtn", "r", SIDE_EFFECTS | DIVERGENT),
    AMDGCN_DS_SUB_GS_REG_RTN("amdgcn.ds.sub.gs.reg.rtn", "r", SIDE_EFFECTS | DIVERGENT),
    AMDGCN_GLOBAL_ATOMIC_ORDERED_ADD_B64("amdgcn.global.atomic.ordered.add.b64", "", SIDE_EFFECTS | DIVERGENT),
    AMDGCN_IMAGE_BVH_INTERSECT_RAY("amdgcn.image.bvh.intersect.ray", "03", READS | DIVERGENT),
    AMDGCN_IMAGE_BVH_DUAL_INTERSECT_RAY("amdgcn.image.bvh.dual.intersect.ray", "", READS | DIVERGENT),
    AMDGCN_IMAGE_BVH8_INTERSECT_RAY("amdgcn.image.bvh8.intersect.ray", "", READS | DIVERGENT),
    AMDGCN_DS_BVH_STACK_RTN("amdgcn.ds.bvh.stack.rtn", "", SIDE_EFFECTS | DIVERGENT),
    AMDGCN_DS_BVH_STACK_PUSH4_POP1_RTN("amdgcn.ds.bvh.stack.push4.pop1.rtn", "", SIDE_EFFECTS | DIVERGENT),
    AMDGCN_DS_BVH_STACK_PUSH8_POP1_RTN("amdgcn.ds.bvh.stack.push8.pop1.rtn", "", SIDE_EFFECTS | DIVERGENT),
    AMDGCN_DS_BVH_STACK_PUSH8_POP2_RTN("amdgcn.ds.bvh.stack.push8.pop2.rtn", "", SIDE_EFFECTS | DIVERGENT),

    // AMDGPU: families, whose members BufferAccess and ImageAccess tell apart
    AMDGCN_BUFFER_LOAD("amdgcn.buffer.load", "*", READS),
    AMDGCN_BUFFER_LOAD_ATOMIC("amdgcn.buffer.load.atomic", "*", SIDE_EFFECTS | DIVERGENT),
    AMDGCN_BUFFER_LOAD_LDS("amdgcn.buffer.load.lds", "*", READS | WRITES | INTO_LDS),
    AMDGCN_IMAGE_LOAD("amdgcn.image.load", "*", READS),
    AMDGCN_IMAGE_MSAA_LOAD("amdgcn.image.msaa.load", "*", READS),
    AMDGCN_IMAGE_SAMPLE("amdgcn.image.sample", "*", READS),
    AMDGCN_IMAGE_GATHER4("amdgcn.image.gather4", "*", READS),
    AMDGCN_BUFFER_STORE("amdgcn.buffer.store", "*", WRITES),
    AMDGCN_IMAGE_STORE("amdgcn.image.store", "*", WRITES),
    AMDGCN_BUFFER_ATOMIC("amdgcn.buffer.atomic", "*", READS | WRITES | DIVERGENT),
    AMDGCN_IMAGE_ATOMIC("amdgcn.image.atomic", "*", READS | WRITES | DIVERGENT),
    AMDGCN_IMAGE_GETRESINFO("amdgcn.image.getresinfo", "*", PURE),
    AMDGCN_IMAGE_GETLOD("amdgcn.image.getlod", "*", PURE),
    AMDGCN_MFMA("amdgcn.mfma", "*", CONVERGENT | DIVERGENT),
    AMDGCN_CVT_SCALEF32("amdgcn.cvt.scalef32", "*", SPECULATABLE),
    AMDGCN_CVT_SR("amdgcn.cvt.sr", "*", SPECULATABLE),
    AMDGCN_SMFMAC("amdgcn.smfmac", "*", CONVERGENT | DIVERGENT),
    AMDGCN_SWMMAC("amdgcn.swmmac", "*", CONVERGENT | DIVERGENT),
    AMDGCN_WMMA("amdgcn.wmma", "*", CONVERGENT | DIVERGENT);

    private static final String PREFIX = "llvm.";
    private static final Map<String, Intrinsic> BY_NAME = new HashMap<>(1024);

    static {
        for (Intrinsic intrinsic : values()) {
            BY_NAME.put(intrinsic.stem, intrinsic);
        }
    }

    private final String baseName;
    private final String stem;
    private final String overloads;
    private final int traits;
    private final boolean isFamily;

    Intrinsic(String stem, String overloads, int traits) {
        this.baseName = PREFIX.concat(stem);
        this.stem = stem;
        this.overloads = overloads;
        this.traits = traits;
        this.isFamily = overloads.equals("*");
    }

    /** The intrinsic that a function of this name is, with or without its mangled types. */
    public static Intrinsic named(String name) {
        if (!name.startsWith(PREFIX)) {
            return NONE;
        }
        BufferAccess buffer = BufferAccess.parse(name);
        if (buffer != null) {
            return buffer.family();
        }
        for (int end = name.length(); end > PREFIX.length(); end = name.lastIndexOf('.', end - 1)) {
            Intrinsic intrinsic = BY_NAME.get(name.substring(PREFIX.length(), end));
            if (intrinsic != null) {
                return intrinsic.accepts(name, end) ? intrinsic : UNKNOWN;
            }
        }
        return UNKNOWN;
    }

    /** Whether what follows the stem is this intrinsic's, and not the rest of a longer name that is not in the table. */
    private boolean accepts(String name, int stemEnd) {
        if (isImage()) {
            return ImageAccess.parse(name) != null;
        }
        if (isBuffer()) {
            return false;
        }
        if (isFamily() || stemEnd == name.length() || TypeMangling.startsAt(name, stemEnd + 1)) {
            return true;
        }
        // LLVM takes any suffix. Of its generic intrinsics, only the atomic copies extend a name that is in the table.
        return !overloads.isEmpty()
                && (isAmdgcn() ? TypeMangling.isKeywordAt(name, stemEnd + 1) : !name.startsWith(".element.", stemEnd));
    }

    /** The name without mangled types, such as {@code llvm.fma}. */
    public String baseName() {
        return baseName;
    }

    /** The name of the declaration with this signature, such as {@code llvm.fma.v2f32}. Not for a family. */
    @Internal
    public String mangledName(FunctionType type) {
        if (isFamily()) {
            throw new IllegalStateException(this + " has no single name");
        }
        StringBuilder name = new StringBuilder(baseName);
        for (int i = 0; i < overloads.length(); i++) {
            char code = overloads.charAt(i);
            Type overloaded = switch (code) {
                case 'r' -> type.returnType();
                case 'a', 'b' -> type.returnType().elementType(code - 'a');
                case 'l' -> type.parameters().getLast();
                default -> type.parameters().get(code - '0');
            };
            TypeMangling.append(name.append('.'), overloaded);
        }
        return name.toString();
    }

    /** The function attributes that the traits amount to. */
    @Internal
    public AttributeSet attributes() {
        return isKnown() ? IntrinsicTraits.attributes(this) : AttributeSet.EMPTY;
    }

    @Internal
    public boolean isKnown() {
        return this != NONE && this != UNKNOWN;
    }

    /** Whether the row stands for many names. */
    @Internal
    public boolean isFamily() {
        return isFamily;
    }

    @Internal
    public boolean isAmdgcn() {
        return stem.startsWith("amdgcn.");
    }

    /** Whether {@link ImageAccess} describes calls of it. */
    @Internal
    public boolean isImage() {
        return isFamily && stem.startsWith("amdgcn.image.");
    }

    /** Whether {@link BufferAccess} describes calls of it. */
    @Internal
    public boolean isBuffer() {
        return isFamily() && stem.startsWith("amdgcn.buffer.");
    }

    /** Any other side effect counts as reading and writing. */
    public MemoryEffect memoryEffect() {
        return MemoryEffect.of(has(READS), has(WRITES));
    }

    /** Whether it may run where the program would not have run it. */
    @Internal
    public boolean isSpeculatable() {
        return has(SPECULATABLE);
    }

    /** Whether on vectors it is the scalar operation in each lane; scalar arguments apply to every lane. */
    @Internal
    public boolean isElementWise() {
        return has(ELEMENT_WISE);
    }

    /** Whether the first two arguments may be exchanged. */
    @Internal
    public boolean isCommutative() {
        return has(COMMUTATIVE);
    }

    @Internal
    public boolean isConvergent() {
        return has(CONVERGENT);
    }

    /** Whether lanes may get different results from the same arguments. */
    @Internal
    public boolean isSourceOfDivergence() {
        return has(DIVERGENT);
    }

    /** Whether all lanes get the same result whatever the arguments. */
    @Internal
    public boolean isAlwaysUniform() {
        return has(UNIFORM);
    }

    /** Whether it may read or change how floating-point operations round and flush. */
    @Internal
    public boolean touchesFloatMode() {
        return has(FLOAT_MODE);
    }

    /** Whether it copies from other memory into an AMD GPU's LDS, asynchronously or not. */
    public boolean loadsIntoLds() {
        return has(INTO_LDS);
    }

    /** Whether it only informs the optimizer, so that a back end may drop it. */
    @Internal
    public boolean isHint() {
        return has(HINT);
    }

    private boolean has(int trait) {
        return (traits & trait) == trait;
    }
}
