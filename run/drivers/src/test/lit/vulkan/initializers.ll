; Variables start with any constant, in any address space.
; REQUIRES: vulkan
; RUN: wavesmith compile %s --target vulkan -o %t.spv
; RUN: spirv-val --target-env vulkan1.3 %t.spv
; RUN: wavesmith-process run %t.spv --global 2 --local 2 'i32[7]' i64:1 | FileCheck %s
; RUN: wavesmith compile %s --target vulkan -O0 -o %t.spv
; RUN: wavesmith-process run %t.spv --global 2 --local 2 'i32[7]' i64:1 | FileCheck %s
; CHECK: i32[]:30,4,5,22,0,41,0{{$}}
target triple = "spirv64-unknown-unknown"

@numbers = addrspace(1) global [3 x i32] [i32 10, i32 20, i32 30]
@address = addrspace(1) global i64 add (i64 ptrtoint (ptr addrspace(1) @numbers to i64), i64 8)
@distance = addrspace(1) global i32 trunc (i64 sub (i64 ptrtoint (ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @numbers, i64 1) to i64), i64 ptrtoint (ptr addrspace(1) @numbers to i64)) to i32)
@bits = addrspace(1) global <8 x i1> <i1 1, i1 0, i1 1, i1 0, i1 0, i1 0, i1 0, i1 0>
@shared = addrspace(3) global [2 x i32] [i32 21, i32 22]
@cleared = addrspace(3) global [100 x i32] zeroinitializer
@plain = constant [2 x i32] [i32 40, i32 41]
@sparse = addrspace(1) global [100000 x i32] zeroinitializer

define spir_kernel void @read(ptr addrspace(1) %out, i64 %one) {
  %own = alloca [2 x i32]
  store [2 x i32] zeroinitializer, ptr %own
  %number = load i64, ptr addrspace(1) @address
  %third = inttoptr i64 %number to ptr addrspace(1)
  %a = load i32, ptr addrspace(1) %third
  %b = load i32, ptr addrspace(1) @distance
  %byte = load i8, ptr addrspace(1) @bits
  %c = zext i8 %byte to i32
  %d.at = getelementptr i32, ptr addrspace(3) @shared, i64 %one
  %d = load i32, ptr addrspace(3) %d.at
  %e.at = getelementptr [99 x i32], ptr addrspace(3) @cleared, i64 %one
  %e = load i32, ptr addrspace(3) %e.at
  %is.one = icmp eq i64 %one, 1
  %either = select i1 %is.one, ptr @plain, ptr %own
  %f.at = getelementptr i32, ptr %either, i64 %one
  %f = load i32, ptr %f.at
  %g.at = getelementptr [99999 x i32], ptr addrspace(1) @sparse, i64 %one
  %g = load i32, ptr addrspace(1) %g.at
  %v0 = insertvalue [7 x i32] poison, i32 %a, 0
  %v1 = insertvalue [7 x i32] %v0, i32 %b, 1
  %v2 = insertvalue [7 x i32] %v1, i32 %c, 2
  %v3 = insertvalue [7 x i32] %v2, i32 %d, 3
  %v4 = insertvalue [7 x i32] %v3, i32 %e, 4
  %v5 = insertvalue [7 x i32] %v4, i32 %f, 5
  %v6 = insertvalue [7 x i32] %v5, i32 %g, 6
  store [7 x i32] %v6, ptr addrspace(1) %out
  ret void
}
