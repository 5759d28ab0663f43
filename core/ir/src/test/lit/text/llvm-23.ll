; What LLVM 23 spells differently is read as LLVM 22's form of the same.
; RUN: opt -S %s | FileCheck %s
target datalayout = "e-pz0:64:64-po3:32:32-pe7:160:256:256:32"

; CHECK: @single = global [7 x float] [float 0x400921FB60000000, float 0xFFF0000000000000, float 0x7FF8000000000000,
; CHECK-SAME: float 0x3FB99999A0000000, float -3.000000e+00, float 0x7FF8000020000000, float 0xFFF0000040000000]
@single = global [7 x float] [float f0x40490FDB, float -inf, float +qnan, float 1.0e-01, float -0x1.8p1, float +nan(0x1), float -snan(0x2)]

; Rounding to a double first would land on a tie, and then on 1.0.
; CHECK: @once = global float 0x3FF0000020000000
@once = global float 1.00000005960464477539062500000000000001

; CHECK: @narrow = global { half, half, bfloat } { half 0xH2E66, half 0xH0001, bfloat 0xR3DCD }
@narrow = global { half, half, bfloat } { half 0.1, half 6.0e-8, bfloat 0.1 }

; CHECK: @wide = global { fp128, x86_fp80 } { fp128 0xL999999999999999A3FFB999999999999, x86_fp80 0xK3FFBCCCCCCCCCCCCCCCD }
@wide = global { fp128, x86_fp80 } { fp128 0.1, x86_fp80 0.1 }

; CHECK: define ptr @bytes(i64 %bits, i32 %count) [[FLUSHES:#[0-9]+]]
; CHECK-NEXT: inttoptr i64 %bits to ptr
; CHECK-NEXT: = uitofp nneg i32
define ptr @bytes(b64 %bits, i32 %count) denormal_fpenv(float: preservesign) "uniform-work-group-size" nooutline {
  %pointer = bitcast b64 %bits to ptr
  %real = uitofp nsz nneg i32 %count to float
  ret ptr %pointer
}

; CHECK: declare void @mixed() [[MIXED:#[0-9]+]]
declare void @mixed() denormal_fpenv(positivezero|dynamic, float: ieee)

; CHECK: [[FLUSHES]] = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "nooutline" "uniform-work-group-size"="true" }
; CHECK: [[MIXED]] = { "denormal-fp-math"="positive-zero,dynamic" "denormal-fp-math-f32"="ieee,ieee" }
