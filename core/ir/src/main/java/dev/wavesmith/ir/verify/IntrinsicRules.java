package dev.wavesmith.ir.verify;

import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.BufferAccess;
import dev.wavesmith.ir.internal.ImageAccess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The signatures of the intrinsics, as far as the passes rely on them. */
public final class IntrinsicRules {
    private static final Map<String, String> SIGNATURES = new HashMap<>(512);

    // A signature has a letter for the result, and then one for each parameter. A '|' parts those of different
    // releases.
    //   i f   an integer or a float, scalar or vector    e   any vector         k   one of i1       q   one of pointers
    //   I F E T   the same, or any type, but only one wherever a capital stands             ?   any type with a size
    //   b w l s   i1, i32, i64, float                    v   void               p   a pointer       m   metadata
    //   c   an integer that is constant in every call    x X an element of the last parameter
    //   o n d   a struct of the first parameter's type, and of as many i1, integers or the same again
    static {
        add("II", "bitreverse bswap ctpop amdgcn.sffbh");
        add("IIc", "abs ctlz cttz");
        add("III", "smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat");
        add("IIII", "fshl fshr");
        add("iII", "scmp ucmp");
        add("oII", "sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow");
        add("oII", "smul.with.overflow umul.with.overflow");
        add("FF", "fabs canonicalize sqrt floor ceil trunc rint nearbyint round roundeven sin cos tan asin acos atan");
        add("FF", "sinh cosh tanh exp exp2 exp10 log log2 log10 arithmetic.fence amdgcn.rcp amdgcn.rsq amdgcn.sqrt");
        add("FF", "amdgcn.sin amdgcn.cos amdgcn.log amdgcn.exp2 amdgcn.fract amdgcn.frexp.mant amdgcn.rsq.clamp");
        add("FFF", "copysign pow atan2 minnum maxnum minimum maximum minimumnum maximumnum");
        add("FFFF", "fma fmuladd amdgcn.fmed3 amdgcn.div.fixup amdgcn.fmad.ftz");
        add("FFi", "powi ldexp amdgcn.trig.preop");
        add("nf", "frexp");
        add("df", "modf sincos");
        add("ifc", "is.fpclass");
        add("if", "fptosi.sat fptoui.sat lround llround lrint llrint amdgcn.frexp.exp");
        add("xi", "vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or vector.reduce.xor");
        add("xi", "vector.reduce.smax vector.reduce.smin vector.reduce.umax vector.reduce.umin");
        add("xf", "vector.reduce.fmax vector.reduce.fmin vector.reduce.fmaximum vector.reduce.fminimum");
        add("XFf", "vector.reduce.fadd vector.reduce.fmul");
        add("vppic", "memcpy memcpy.inline memmove");
        add("vpiic", "memset memset.inline");
        add("TTi", "ptrmask");
        add("vb", "assume amdgcn.kill");
        add("III", "expect");
        add("IIIf", "expect.with.probability");
        add("TT", "ssa.copy");
        add("ipbbb", "objectsize");
        add("vp|vip", "lifetime.start lifetime.end");
        add("EpkE|EpikE", "masked.load");
        add("EqkE|EqikE", "masked.gather");
        add("vepk|vepik", "masked.store");
        add("veqk|veqik", "masked.scatter");
        add("eei", "vector.extract");
        add("EEei", "vector.insert");
        add("im", "read_register");
        add("vmi", "write_register");
        add("v", "trap debugtrap amdgcn.s.barrier amdgcn.wave.barrier amdgcn.endpgm");
        add("w", "amdgcn.workitem.id.x amdgcn.workitem.id.y amdgcn.workitem.id.z amdgcn.wavefrontsize");
        add("w", "amdgcn.workgroup.id.x amdgcn.workgroup.id.y amdgcn.workgroup.id.z amdgcn.lds.kernel.id");
        add("p", "amdgcn.dispatch.ptr amdgcn.queue.ptr amdgcn.kernarg.segment.ptr amdgcn.implicitarg.ptr");
        add("bp", "amdgcn.is.shared amdgcn.is.private");
        add("www", "amdgcn.mbcnt.lo amdgcn.mbcnt.hi amdgcn.mulhi.i24 amdgcn.mulhi.u24 amdgcn.ds.permute");
        add("www", "amdgcn.ds.bpermute");
        add("wwww", "amdgcn.alignbyte amdgcn.perm amdgcn.lerp amdgcn.sad.u8 amdgcn.sad.u16 amdgcn.msad.u8");
        add("iww", "amdgcn.mul.i24 amdgcn.mul.u24");
        add("IIww", "amdgcn.ubfe amdgcn.sbfe");
        add("bfw", "amdgcn.class");
        add("oFFc", "amdgcn.div.scale");
        add("FFFFb", "amdgcn.div.fmas");
        add("fss", "amdgcn.cvt.pkrtz amdgcn.fmul.legacy amdgcn.fdiv.fast");
        add("ssss", "amdgcn.cubeid amdgcn.cubema amdgcn.cubesc amdgcn.cubetc amdgcn.fma.legacy");
        add("TT", "amdgcn.readfirstlane amdgcn.permlane64 amdgcn.strict.wwm amdgcn.wwm amdgcn.wqm");
        add("TTw", "amdgcn.readlane");
        add("TTwT", "amdgcn.writelane");
        add("TTT", "amdgcn.set.inactive");
        add("TTTcccc", "amdgcn.update.dpp");
        add("TTcccc", "amdgcn.mov.dpp");
        add("TTc", "amdgcn.mov.dpp8 amdgcn.ds.swizzle amdgcn.wave.reduce.umin amdgcn.wave.reduce.umax");
        add("TTTwwcc", "amdgcn.permlane16 amdgcn.permlanex16");
        add("ib", "amdgcn.ballot");
        add("bi", "amdgcn.inverse.ballot");
        add("iTTc", "amdgcn.icmp amdgcn.fcmp");
        add("vc", "amdgcn.s.waitcnt amdgcn.s.sleep amdgcn.s.nop amdgcn.s.setprio amdgcn.sched.barrier");
        add("vc", "amdgcn.s.wait.loadcnt amdgcn.s.wait.storecnt amdgcn.s.wait.samplecnt amdgcn.s.wait.bvhcnt");
        add("vc", "amdgcn.s.wait.expcnt amdgcn.s.wait.dscnt amdgcn.s.wait.kmcnt");
        add("vw", "amdgcn.s.sleep.var amdgcn.ds.gws.sema.v amdgcn.ds.gws.sema.p amdgcn.ds.gws.sema.release.all");
        add("vww", "amdgcn.ds.gws.init amdgcn.ds.gws.barrier amdgcn.ds.gws.sema.br");
        add("bc", "amdgcn.s.barrier.signal.isfirst");
        add("ww", "amdgcn.s.get.barrier.state");
        add("www", "amdgcn.ds.bpermute.fi.b32");
        add("iwww", "amdgcn.ashr.pk.i8.i32 amdgcn.ashr.pk.u8.i32");
        add("IIIIc", "amdgcn.bitop3");
        add("?wwcc", "amdgcn.permlane16.swap amdgcn.permlane32.swap");
        add("TTw", "amdgcn.wave.shuffle");
        add("FFc", "amdgcn.wave.reduce.fadd amdgcn.wave.reduce.fsub amdgcn.wave.reduce.fmin amdgcn.wave.reduce.fmax");
        add("FpF", "amdgcn.flat.atomic.fmin.num amdgcn.flat.atomic.fmax.num");
        add("FpF", "amdgcn.global.atomic.fmin.num amdgcn.global.atomic.fmax.num");
        add("wc", "amdgcn.s.getreg");
        add("vcw", "amdgcn.s.setreg amdgcn.s.sendmsg amdgcn.s.sendmsghalt");
        add("????", "amdgcn.fdot2.bf16.bf16");
        add("?lw?", "amdgcn.mqsad.u32.u8");
        add("?ss", "amdgcn.cvt.pknorm.i16 amdgcn.cvt.pknorm.u16");
        add("?wb", "amdgcn.cvt.pk.f32.fp8 amdgcn.cvt.pk.f32.bf8");
        add("?ww", "amdgcn.cvt.pk.i16 amdgcn.cvt.pk.u16");
        add("bb", "amdgcn.wqm.vote");
        add("f??f", "amdgcn.fdot2.f16.f16");
        add("l", "readcyclecounter readsteadycounter amdgcn.dispatch.id amdgcn.s.memtime amdgcn.s.memrealtime");
        add("l", "amdgcn.s.getpc");
        add("llwl", "amdgcn.qsad.pk.u16.u8 amdgcn.mqsad.pk.u16.u8");
        add("lw", "amdgcn.s.bitreplicate");
        add("p", "amdgcn.implicit.buffer.ptr stacksave");
        add("pw", "returnaddress frameaddress");
        add("s??sb", "amdgcn.fdot2 amdgcn.fdot2c.f32.bf16 amdgcn.fdot2.f32.bf16");
        add("ss", "amdgcn.rcp.legacy amdgcn.rsq.legacy");
        add("sw", "amdgcn.cvt.off.f32.i4");
        add("sww", "amdgcn.cvt.f32.fp8 amdgcn.cvt.f32.bf8");
        add("swws", "amdgcn.dot4.f32.fp8.fp8 amdgcn.dot4.f32.fp8.bf8 amdgcn.dot4.f32.bf8.fp8");
        add("swws", "amdgcn.dot4.f32.bf8.bf8");
        add("vi", "amdgcn.s.barrier.wait amdgcn.s.ttracedata.imm set.fpenv");
        add("vl", "amdgcn.init.exec");
        add("vp", "stackrestore");
        add("vppwww", "amdgcn.global.load.lds amdgcn.load.to.lds");
        add("vpww", "amdgcn.s.buffer.prefetch.data");
        add("vpw", "amdgcn.s.prefetch.data");
        add("vw", "set.rounding amdgcn.s.barrier.signal amdgcn.iglp.opt amdgcn.s.sethalt amdgcn.s.incperflevel");
        add("vw", "amdgcn.s.decperflevel amdgcn.s.ttracedata");
        add("vwww", "amdgcn.sched.group.barrier");
        add("w", "get.rounding amdgcn.groupstaticsize amdgcn.wave.id amdgcn.s.get.waveid.in.workgroup");
        add("i", "get.fpmode get.fpenv");
        add("w??wb", "amdgcn.sdot2 amdgcn.udot2");
        add("wbwbwwb", "amdgcn.sudot4 amdgcn.sudot8");
        add("wm", "amdgcn.reloc.constant");
        add("wsswb", "amdgcn.cvt.pk.fp8.f32 amdgcn.cvt.pk.bf8.f32");
        add("wsww", "amdgcn.cvt.pk.u8.f32");
        add("ww", "amdgcn.prng.b32");
        add("wwww", "amdgcn.sad.hi.u8");
        add("wwwwb", "amdgcn.sdot4 amdgcn.udot4 amdgcn.sdot8 amdgcn.udot8");
        add("wwwwbb", "amdgcn.permlane16.var amdgcn.permlanex16.var");
        add("ffm", "fptrunc.round");
        add("fi", "convert.from.fp16");
        add("if", "convert.to.fp16");
        add("TT", "vector.reverse launder.invariant.group strip.invariant.group amdgcn.strict.wqm");
        add("TT", "amdgcn.softwqm");
        add("??", "amdgcn.addrspacecast.nonnull");
        add("FF", "amdgcn.log.clamp amdgcn.tanh");
        add("II", "amdgcn.s.quadmask amdgcn.s.wqm");
        add("TTw", "amdgcn.wave.reduce.min amdgcn.wave.reduce.max amdgcn.wave.reduce.add amdgcn.wave.reduce.sub");
        add("TTw", "amdgcn.wave.reduce.and amdgcn.wave.reduce.or amdgcn.wave.reduce.xor");
        add("iw", "amdgcn.s.sendmsg.rtn");
        add("wpb", "amdgcn.ds.append amdgcn.ds.consume");
        add("??ww", "amdgcn.s.buffer.load");
        add("?p", "amdgcn.ds.read.tr4.b64 amdgcn.ds.read.tr6.b96 amdgcn.ds.read.tr8.b64 amdgcn.ds.read.tr16.b64");
        add("?p", "amdgcn.global.load.tr.b64 amdgcn.global.load.tr.b128");
    }

    private IntrinsicRules() {}

    private static void add(String signature, String names) {
        for (String name : names.split(" ", -1)) {
            SIGNATURES.put("llvm.".concat(name), signature);
        }
    }

    private static @Nullable String signature(Intrinsic intrinsic) {
        return SIGNATURES.get(intrinsic.baseName());
    }

    /** What is wrong with giving an intrinsic this type; null if nothing is. */
    public static @Nullable String problem(Intrinsic intrinsic, FunctionType type) {
        String signature = signature(intrinsic);
        boolean fits = intrinsic.isFamily()
                ? !intrinsic.isImage() || takesWholeRegisters(type)
                : hasMangledTypes(intrinsic, type)
                        && (signature == null || matchesAny(signature, type))
                        && hasEqualLanes(intrinsic, type);
        return fits ? null : "'" + intrinsic.baseName() + "' cannot have type '" + type + "'";
    }

    private static boolean matchesAny(String signatures, FunctionType type) {
        int bar = signatures.indexOf('|');
        return bar < 0
                ? matches(signatures, type)
                : matches(signatures.substring(0, bar), type) || matches(signatures.substring(bar + 1), type);
    }

    /** What works lane by lane needs as many in its result, in its first parameter and in every other vector. */
    private static boolean hasEqualLanes(Intrinsic intrinsic, FunctionType type) {
        if (!intrinsic.isElementWise() && !intrinsic.baseName().startsWith("llvm.masked.")) {
            return true;
        }
        Type shape = type.returnType().isVoid() ? type.parameters().getFirst() : type.returnType();
        boolean areEqual = !intrinsic.isElementWise()
                || haveOneShape(shape, type.parameters().getFirst());
        for (Type parameter : type.parameters()) {
            areEqual &= !parameter.isVector() || haveOneShape(shape, parameter);
        }
        return areEqual;
    }

    private static boolean haveOneShape(Type first, Type second) {
        return first.isVector() == second.isVector() && first.lanes() == second.lanes();
    }

    private static boolean isPair(char letter, Type type, Type first) {
        if (!(type instanceof StructType pair) || pair.elementCount() != 2 || pair.elementType(0) != first) {
            return false;
        }
        Type second = pair.elementType(1);
        return haveOneShape(first, second)
                && switch (letter) {
                    case 'o' -> second.scalar() == Type.I1;
                    case 'n' -> second.scalar().isInteger();
                    default -> second == first;
                };
    }

    private static boolean takesWholeRegisters(FunctionType type) {
        List<Type> parts = new ArrayList<>(type.parameters());
        parts.addAll(type.returnType() instanceof StructType results ? results.fields() : List.of(type.returnType()));
        for (Type part : parts) {
            int bits = part.scalar().bits();
            if (bits > Long.SIZE || Integer.bitCount(bits) > 1) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasMangledTypes(Intrinsic intrinsic, FunctionType type) {
        try {
            return !intrinsic.mangledName(type).isEmpty();
        } catch (IndexOutOfBoundsException | NoSuchElementException | IllegalStateException tooFew) {
            return false;
        }
    }

    /** Whether a type has a signature, in the letters that are explained above. */
    public static boolean matches(String signature, FunctionType function) {
        boolean matches = signature.length() == 1 + function.parameters().size();
        Type recurring = null;
        for (int index = 0; matches && index < signature.length(); index++) {
            char letter = signature.charAt(index);
            Type type =
                    index == 0 ? function.returnType() : function.parameters().get(index - 1);
            if (Character.isUpperCase(letter)) {
                matches = recurring == null || recurring == type;
                recurring = type;
            }
            matches &= switch (letter) {
                case 'I', 'i' -> type.scalar().isInteger();
                case 'F', 'f' -> type.scalar().isFloat();
                case 'v' -> type.isVoid();
                case 'p' -> type.isPointer();
                case 'b' -> type == Type.I1;
                case 'k' -> type.isVector() && type.scalar() == Type.I1;
                case 'E', 'e' -> type.isVector();
                case 'q' -> type.isVector() && type.scalar().isPointer();
                case 'w' -> type == Type.I32;
                case 'l' -> type == Type.I64;
                case 'm' -> type == Type.METADATA;
                case 's' -> type == Type.FLOAT;
                case 'c' -> type.isInteger();
                case 'X', 'x' ->
                    function.parameters().getLast().isVector()
                            && type == function.parameters().getLast().scalar();
                case 'o', 'n', 'd' -> isPair(letter, type, function.parameters().getFirst());
                default -> type.isSized();
            };
        }
        return matches;
    }

    /** Checks the arguments that choose an instruction's form, and so have to be there and be constants. */
    static void checkCall(Instruction call) {
        Intrinsic intrinsic = call.intrinsic();
        if (intrinsic.isBuffer()) {
            requireLastConstant(call, BufferAccess.of(call).cachePolicyArgument());
        } else if (intrinsic.isImage()) {
            ImageAccess access = ImageAccess.of(call);
            requireLastConstant(call, access.cachePolicyArgument());
            requireConstant(call, access.textureFailArgument());
            requireConstant(call, access.channelMaskArgument());
        } else if (call.argumentCount() > 0
                && call.operand(call.argumentCount() - 1).type().isInteger()) {
            String signature = Objects.requireNonNullElse(signature(intrinsic), "");
            for (int index = signature.indexOf('c'); index > 0; index = signature.indexOf('c', index + 1)) {
                requireConstant(call, index - 1);
            }
        }
    }

    private static void requireLastConstant(Instruction call, int index) {
        if (call.argumentCount() != index + 1) {
            throw call.error(call.callee() + " takes " + (index + 1) + " arguments");
        }
        requireConstant(call, index);
    }

    private static void requireConstant(Instruction call, int index) {
        if (index >= 0 && !(call.operand(index) instanceof ConstantInt)) {
            throw call.error("argument " + (index + 1) + " of " + call.callee() + " must be an integer constant");
        }
    }
}
