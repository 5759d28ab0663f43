; The reader recalls what a phrase stood for. Here the same text means different things, or starts different phrases.
; RUN: opt -S %s | FileCheck %s

; CHECK: @a = global float 1.000000e+00
; CHECK: @b = global double 1.000000e+00
; CHECK: @c = global <2 x i8> splat (i8 1)
; CHECK: @d = global <4 x i8> splat (i8 1)
; CHECK: @e = global <{ <2 x i8>, i8 }> <{ <2 x i8> <i8 1, i8 2>, i8 3 }>
; CHECK: @f = global <{ <2 x i8>, i16 }> <{ <2 x i8> <i8 1, i8 2>, i16 4 }>
; CHECK: @g = global [1 x i8] c"g"
; CHECK: @h = global [1 x i8] c"h"
; CHECK: @i = global ptr getelementptr (i8, ptr @a, i64 1)
; CHECK: @j = global ptr getelementptr (i8, ptr @a, i64 2)
@a = global float 1.0
@b = global double 1.0
@c = global <2 x i8> splat (i8 1)
@d = global <4 x i8> splat (i8 1)
@e = global <{ <2 x i8>, i8 }> <{ <2 x i8> <i8 1, i8 2>, i8 3 }>
@f = global <{ <2 x i8>, i16 }> <{ <2 x i8> <i8 1, i8 2>, i16 4 }>
@g = global [1 x i8] c"g"
@h = global [1 x i8] c"h"
@i = global ptr getelementptr (i8, ptr @a, i64 1)
@j = global ptr getelementptr (i8, ptr @a, i64 2)

; CHECK: declare void @k(target("a)", 1), target("a)", 2), i8 noundef, i8 noundef signext, i8 noundef)
declare void @k(target("a)", 1), target("a)", 2), i8 noundef, i8 noundef signext, i8 noundef)
