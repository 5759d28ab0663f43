; Each step of legalization leaves what the next expects.
; RUN: llc -mcpu=gfx1100 -print-after=expand-compound-intrinsics %s -o %t.s 2>&1 | FileCheck %s --check-prefix=COMPOUND
; RUN: llc -mcpu=gfx1100 -print-after=expand-constant-expressions %s -o %t.s 2>&1 | FileCheck %s --check-prefix=CONSTANT
; RUN: llc -mcpu=gfx1100 -print-after=expand-whole-values %s -o %t.s 2>&1 | FileCheck %s --check-prefix=WHOLE
; RUN: llc -mcpu=gfx1100 -print-after=legalize-accesses %s -o %t.s 2>&1 | FileCheck %s --check-prefix=ACCESS
; RUN: llc -mcpu=gfx1100 -print-after=scalarize %s -o %t.s 2>&1 | FileCheck %s --check-prefix=SCALAR
; RUN: llc -mcpu=gfx1100 -print-after=expand-arithmetic %s -o %t.s 2>&1 | FileCheck %s --check-prefix=ARITHMETIC
; RUN: llc -mcpu=gfx1100 -print-after=legalize-integers %s -o %t.s 2>&1 | FileCheck %s --check-prefix=INTEGER
target triple = "amdgcn-amd-amdhsa"

@table = addrspace(1) global [4 x i32] zeroinitializer

; COMPOUND-LABEL: @fixed_point(
; COMPOUND: [[PRODUCT:%.*]] = mul i32
; COMPOUND-NEXT: lshr i32 [[PRODUCT]], 4
define i16 @fixed_point(i16 %x, i16 %y) {
  %product = call i16 @llvm.umul.fix.i16(i16 %x, i16 %y, i32 4)
  ret i16 %product
}

; CONSTANT-LABEL: @address(
; CONSTANT-NEXT: [[ELEMENT:%.*]] = getelementptr i32, ptr addrspace(1) @table, i64 2
; CONSTANT-NEXT: ptrtoint ptr addrspace(1) [[ELEMENT]] to i64
define i64 @address() {
  ret i64 ptrtoint (ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 2) to i64)
}

; WHOLE-LABEL: @reduction(
; WHOLE-NOT: call
; WHOLE: add i32
; WHOLE-NEXT: ret i32
define i32 @reduction(<2 x i32> %v) {
  %sum = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %v)
  ret i32 %sum
}

; ACCESS-LABEL: @three_bytes(
; ACCESS: store i16 {{.*}} align 4
; ACCESS: store i8 {{.*}} align 2
define void @three_bytes(ptr addrspace(1) %p, i24 %x) {
  store i24 %x, ptr addrspace(1) %p, align 4
  ret void
}

; SCALAR-LABEL: @lanes(
; SCALAR-COUNT-3: fadd float
; SCALAR-NOT: fadd
; SCALAR: ret
define <3 x float> @lanes(<3 x float> %x, <3 x float> %y) {
  %sum = fadd <3 x float> %x, %y
  ret <3 x float> %sum
}

; ARITHMETIC-LABEL: @third(
; ARITHMETIC-NOT: udiv
; ARITHMETIC: mul i64 {{.*}}, 2863311531
define i32 @third(i32 %x) {
  %third = udiv i32 %x, 3
  ret i32 %third
}

; INTEGER-LABEL: @wide_sum(
; INTEGER-NOT: add i96
; INTEGER: @llvm.uadd.with.overflow.i32
define i96 @wide_sum(i96 %x, i96 %y) {
  %sum = add i96 %x, %y
  ret i96 %sum
}
