package dev.wavesmith.api.lowering;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** The operations that lowering rewrites, by family. */
final class Operations {
    private static final List<Integer> WIDTHS = List.of(1, 7, 16, 24, 32, 48, 64, 65, 128, 200);
    private static final List<String> FORMATS = List.of("half", "bfloat", "float", "double");
    private static final List<String> DIVISIONS = List.of("udiv", "urem", "sdiv", "srem");

    private final List<TestedOperation> all = new ArrayList<>();

    private void add(String type, String body) {
        all.add(TestedOperation.of(type, body));
    }

    private void add(String operand, String result, String body) {
        all.add(TestedOperation.of(operand, result, body));
    }

    private void approximate(String type, int ulps, String body) {
        all.add(TestedOperation.of(type, body).within(ulps));
    }

    private static String[] words(String text) {
        return text.split(" ", -1);
    }

    List<TestedOperation> integers() {
        for (int bits : WIDTHS) {
            String type = "i" + bits;
            for (String opcode : words("add sub mul xor")) {
                add(type, "%r = " + opcode + " $T %x, %y");
            }
            for (String opcode : words("shl lshr ashr")) {
                add(type, "%s = and $T %y, " + (Integer.highestOneBit(bits) - 1) + "; %r = " + opcode + " $T %x, %s");
                add(type, "%r = " + opcode + " $T %x, " + bits * 2 / 3);
            }
            for (String predicate : words("eq ult ule sgt sge")) {
                add(type, "i1", "%w = add $T %x, %y; %r = icmp " + predicate + " $T %w, %x");
            }
            for (String wider : List.of("i" + (bits + 1), "i256")) {
                add(type, wider, "%w = add $T %x, %y; %r = zext $T %w to $R");
                add(type, wider, "%w = add $T %x, %y; %r = sext $T %w to $R");
            }
            add("i256", type, "%r = trunc $T %x to $R");
        }
        return all;
    }

    List<TestedOperation> integerIntrinsics() {
        for (int bits : WIDTHS.subList(1, WIDTHS.size() - 1)) {
            String type = "i" + bits;
            for (String name : words("smin umax uadd.sat usub.sat sadd.sat ssub.sat")) {
                add(type, "%r = call $T @llvm." + name + ".$T($T %x, $T %y)");
            }
            for (String name : words("ushl.sat sshl.sat")) {
                add(type, "%s = and $T %y, 3; %r = call $T @llvm." + name + ".$T($T %x, $T %s)");
            }
            for (String name : words("abs ctlz cttz")) {
                add(type, "%r = call $T @llvm." + name + ".$T($T %x, i1 false)");
            }
            for (String name : words(bits % 16 == 0 ? "ctpop bitreverse bswap" : "ctpop bitreverse")) {
                add(type, "%r = call $T @llvm." + name + ".$T($T %x)");
            }
            for (String operands : List.of("%y, $T %z", "%x, $T %z", "%y, $T 5")) {
                add(type, "%r = call $T @llvm.fshl.$T($T %x, $T " + operands + ")");
                add(type, "%r = call $T @llvm.fshr.$T($T %x, $T " + operands + ")");
            }
            for (String name : words("uadd usub sadd ssub umul smul")) {
                add(
                        type,
                        "%p = call {$T, i1} @llvm." + name + ".with.overflow.$T($T %x, $T %y); "
                                + "%v = extractvalue {$T, i1} %p, 0; %o = extractvalue {$T, i1} %p, 1; %r = select i1 %o, $T %z, $T %v");
            }
            add(type, "i8", "%r = call i8 @llvm.scmp.i8.$T($T %x, $T %y)");
        }
        return all;
    }

    List<TestedOperation> divisions() {
        for (int bits : List.of(8, 16, 21, 24, 32, 48, 64, 96)) {
            String type = "i" + bits;
            for (String opcode : DIVISIONS) {
                add(
                        type,
                        "%n = add $T %y, 1; %bad = icmp ult $T %n, 2; %d = select i1 %bad, $T 3, $T %y; %r = " + opcode
                                + " $T %x, %d");
            }
        }
        for (int bits : List.of(16, 32, 64)) {
            String least = BigInteger.ONE.shiftLeft(bits - 1).negate().toString();
            for (String divisor : words("1 2 3 7 14 -5 -8 641 32767 " + least)) {
                for (String opcode : DIVISIONS) {
                    add("i" + bits, "%r = " + opcode + " $T %x, " + divisor);
                }
            }
        }
        add("i128", "%r = sdiv $T %x, 4096");
        add("i32", "i64", "%a = sext $T %x to $R; %b = or $T %y, 1; %c = sext $T %b to $R; %r = sdiv $R %a, %c");
        add(
                "i16",
                "i32",
                "%a = zext $T %x to $R; %b = or $T %y, 1; %c = zext $T %b to $R; %p = mul $R %a, %c; %q = and $R %p, 2097151; %r = udiv $R %q, %c");
        return all;
    }

    List<TestedOperation> floats() {
        for (String type : FORMATS) {
            String suffix = suffix(type);
            for (String opcode : words("fadd fmul fdiv frem")) {
                add(type, "%r = " + opcode + " $T %x, %y");
            }
            add(type, "%r = fdiv $T %x, 4.0");
            add(type, "%r = fneg $T %x");
            add(
                    type,
                    "%e = load i32, ptr addrspace(1) %memory; %s = and i32 %item, 31; %n = ashr i32 %e, %s; %r = call $T @llvm.ldexp"
                            + suffix + ".i32($T %x, i32 %n)");
            add(type, "i1", "%r = fcmp ult $T %x, %y");
            for (String name : words("sqrt round floor rint fabs")) {
                add(type, "%r = call $T @llvm." + name + suffix + "($T %x)");
            }
            for (String name : words("minimum maximum minimumnum maximumnum copysign")) {
                add(type, "%r = call $T @llvm." + name + suffix + "($T %x, $T %y)");
            }
            add(type, "%r = call $T @llvm.fma" + suffix + "($T %x, $T %y, $T %z)");
            for (int classes : List.of(3, 516, 96, 144, 264, 0x2a8, 0x154)) {
                add(type, "i1", "%r = call i1 @llvm.is.fpclass" + suffix + "($T %x, i32 " + classes + ")");
            }
            add(type, "%p = call {$T, i32} @llvm.frexp" + suffix + ".i32($T %x); %r = extractvalue {$T, i32} %p, 0");
            add(type, "%p = call {$T, $T} @llvm.modf" + suffix + "($T %x); %r = extractvalue {$T, $T} %p, 0");
        }
        for (String type : List.of("half", "float")) {
            for (String name : words("exp exp2 exp10 log log2 log10")) {
                approximate(type, 2, "%r = call $T @llvm." + name + suffix(type) + "($T %x)");
            }
        }
        approximate("half", 1, "%r = call $T @llvm.pow.f16($T %x, $T %y)");
        approximate("float", 2, "%r = fdiv $T %x, %y, !fpmath !{float 2.5}");
        approximate("float", 2, "%r = fdiv $T %x, 7.0, !fpmath !{float 2.5}");
        approximate("float", 1, "%r = fdiv $T -1.0, %x, !fpmath !{float 1.0}");
        approximate("float", 1, "%r = call $T @llvm.sqrt.f32($T %x), !fpmath !{float 1.0}");
        approximate("double", 8, "%r = call $T @llvm.powi.f64.i32($T %x, i32 5)");
        add(
                "i16",
                "%f = uitofp $T %x to double; %n = srem $T %y, 4; %p = call double @llvm.powi.f64.i16(double %f, $T %n); %r = call $T @llvm.fptoui.sat.i16.f64(double %p)");
        return all;
    }

    private static String suffix(String format) {
        return List.of(".f16", ".bf16", ".f32", ".f64").get(FORMATS.indexOf(format));
    }

    List<TestedOperation> conversions() {
        for (String format : FORMATS) {
            for (String integer : words("i1 i8 i32 i40 i64 i128")) {
                add(integer, format, "%r = sitofp $T %x to $R");
                add(integer, format, "%r = uitofp $T %x to $R");
                add(format, integer, "%r = call $R @llvm.fptosi.sat.$R" + suffix(format) + "($T %x)");
                add(format, integer, "%r = call $R @llvm.fptoui.sat.$R" + suffix(format) + "($T %x)");
            }
        }
        for (String narrow : FORMATS.subList(0, 2)) {
            for (String wide : FORMATS.subList(2, 4)) {
                add(narrow, wide, "%r = fpext $T %x to $R");
                add(wide, narrow, "%r = fptrunc $T %x to $R");
            }
        }
        return all;
    }

    List<TestedOperation> vectors() {
        for (String shape : words("3:i8 8:i8 3:i16 4:i32 5:i1 3:i24 2:i64 2:i128")) {
            String lanes = shape.substring(0, 1);
            String element = shape.substring(2);
            String type = "<" + lanes + " x " + element + ">";
            String flags = "<" + lanes + " x i1>";
            String whole = "i" + Integer.parseInt(lanes) * Integer.parseInt(element.substring(1));
            String index = "%i = urem i32 %item, " + lanes + "; ";
            add(type, "%a = xor $T %x, %y; %b = add $T %a, %z; %r = and $T %b, %x");
            add(type, "%c = icmp slt $T %x, %y; %r = select " + flags + " %c, $T %x, $T %z");
            add(type, "%c = trunc i32 %item to i1; %r = select i1 %c, $T %x, $T %y");
            add(type, element, index + "%r = extractelement $T %x, i32 %i");
            add(type, index + "%e = extractelement $T %y, i32 1; %r = insertelement $T %x, " + element + " %e, i32 %i");
            add(
                    type,
                    "<3 x " + element + ">",
                    "%r = shufflevector $T %x, $T %y, <3 x i32> <i32 1, i32 " + lanes + ", i32 0>");
            add(type, whole, "%a = sub $T %x, %y; %r = bitcast $T %a to $R");
            add(whole, type, "%a = sub $T %x, %y; %r = bitcast $T %a to $R");
            add(type, element, "%r = call $R @llvm.vector.reduce.add.v" + lanes + element + "($T %x)");
            add(type, loop("%r = add $T %sum, %y"));
        }
        for (String opcode : words("shl lshr ashr")) {
            add(
                    "<3 x i16>",
                    "%s = and $T %y, splat (i16 15); %a = " + opcode + " $T %x, %s; %r = " + opcode
                            + " $T %a, splat (i16 3)");
        }
        add(
                "<4 x i16>",
                "%a = mul $T %x, <i16 1, i16 0, i16 -1, i16 64>; %b = call $T @llvm.smin.v4i16($T %a, $T %y); %r = call $T @llvm.umax.v4i16($T %b, $T splat (i16 7))");
        add(
                "<4 x half>",
                "%a = fsub $T <half 1.0, half 0.0, half 0.0, half 2.0>, %x; %b = fsub $T %a, %y; %r = call $T @llvm.fma.v4f16($T %b, $T splat (half 0.5), $T %z)");
        add("<3 x half>", loop("%r = fadd $T %sum, %y"));
        add(
                "<4 x half>",
                "double",
                "%a = fmul $T %x, zeroinitializer; %c = fcmp ord $T %a, %a; %s = select <4 x i1> %c, $T %x, $T zeroinitializer; %r = bitcast $T %s to $R");
        add(
                "<2 x i16>",
                "<2 x i1>",
                "%p = call {$T, $R} @llvm.sadd.with.overflow.v2i16($T %x, $T %y); %r = extractvalue {$T, $R} %p, 1");
        add("bfloat", loop("%r = fadd $T %sum, %y"));
        add("i100", loop("%r = add $T %sum, %y"));
        return all;
    }

    /** Runs a step from {@code %sum} to {@code %r} a number of times that differs between work-items. */
    private static String loop(String step) {
        return "%rounds = and i32 %item, 3; br label %loop; loop:; %sum = phi $T [%x, %entry], [%r, %loop]; "
                + "%i = phi i32 [0, %entry], [%next, %loop]; " + step
                + "; %next = add i32 %i, 1; %more = icmp ult i32 %i, %rounds; br i1 %more, label %loop, label %end; end:";
    }

    List<TestedOperation> memory() {
        String shared = "%p = getelementptr [64 x i8], ptr addrspace(3) @shared, i32 %item, i32 ";
        for (String type : List.of("i24", "i56", "double", "<7 x i8>", "<3 x half>", "<5 x i32>", "i136")) {
            for (int alignment : List.of(1, 2, 4)) {
                add(
                        type,
                        shared + alignment + "; store $T %x, ptr addrspace(3) %p, align " + alignment
                                + "; %r = load volatile $T, ptr addrspace(3) %p, align " + alignment);
            }
            add(
                    type,
                    "%p = getelementptr i8, ptr addrspace(1) %memory, i32 3; %r = load $T, ptr addrspace(1) %p, align 1; store $T %x, ptr addrspace(1) %p, align 1");
        }
        String pair = "<{i8, [2 x i16], {i64}}>";
        add(
                "i16",
                "%a = load P, ptr addrspace(1) %memory; %b = insertvalue P %a, i16 %x, 1, 1; %c = icmp ult i16 %y, %z; %d = select i1 %c, P %a, P %b; store P %d, ptr addrspace(1) %memory; %e = extractvalue P %d, 1; %r = extractvalue [2 x i16] %e, 1"
                        .replace("P", pair));
        String ranges =
                "%a = and i32 %x, 15; %b = and i32 %y, 15; %r = urem i32 %z, 70; %to = getelementptr i8, ptr addrspace(1) %memory, i32 %a; %from = getelementptr i8, ptr addrspace(1) %memory, i32 %b; ";
        for (String length : words("%r 0 7 39")) {
            add(
                    "i32",
                    ranges + "call void @llvm.memmove.p1.p1.i32(ptr addrspace(1) %to, ptr addrspace(1) %from, i32 "
                            + length + ", i1 false)");
            add(
                    "i32",
                    ranges + "call void @llvm.memcpy.p1.p1.i32(ptr addrspace(1) %to, ptr addrspace(1) %x.at, i32 "
                            + length + ", i1 false)");
            add(
                    "i32",
                    ranges + "%v = trunc i32 %y to i8; call void @llvm.memset.p1.i32(ptr addrspace(1) %to, i8 %v, i32 "
                            + length + ", i1 false)");
        }
        add(
                "i32",
                "%to = getelementptr i8, ptr addrspace(1) %z.at, i32 3; call void @llvm.memmove.p1.p1.i32(ptr addrspace(1) %to, ptr addrspace(1) %y.at, i32 301, i1 false); %r = add i32 %x, 0");
        return all;
    }

    List<TestedOperation> calls() {
        for (String type :
                List.of("i1", "i48", "i96", "half", "bfloat", "<3 x i8>", "<3 x half>", "<2 x double>", "<20 x i32>")) {
            add(
                    type,
                    "%s = call {$T, i8, $T} @swap($T %x, i8 signext -3, $T %y); %a = extractvalue {$T, i8, $T} %s, 0; "
                            + "%t = extractvalue {$T, i8, $T} %s, 1; %b = extractvalue {$T, i8, $T} %s, 2; store i8 %t, ptr addrspace(1) %memory; "
                            + "%c = trunc i32 %item to i1; %r = select i1 %c, $T %a, $T %b");
        }
        return all;
    }

    List<TestedOperation> atomics() {
        for (String type : words("i8 i16 i32 i64")) {
            String at =
                    "%i = and i32 %item, 3; %p = getelementptr $T, ptr addrspace(1) %memory, i32 %i; store $T %x, ptr addrspace(1) %p; ";
            for (String operation : words("xchg add nand min umax uinc_wrap udec_wrap usub_cond usub_sat")) {
                add(type, at + "%r = atomicrmw " + operation + " ptr addrspace(1) %p, $T %y monotonic");
            }
            add(
                    type,
                    "i1",
                    at
                            + "%c = icmp ult $T %y, %z; %e = select i1 %c, $T %x, $T %y; %o = cmpxchg ptr addrspace(1) %p, $T %e, $T %z acq_rel monotonic; %r = extractvalue {$T, i1} %o, 1");
        }
        for (String type : List.of("half", "float", "double", "<2 x half>")) {
            add(
                    type,
                    "store $T %x, ptr addrspace(1) %memory; %old = atomicrmw fadd ptr addrspace(1) %memory, $T %y monotonic; %r = load $T, ptr addrspace(1) %memory; store $T %old, ptr addrspace(1) %memory");
        }
        return all;
    }
}
