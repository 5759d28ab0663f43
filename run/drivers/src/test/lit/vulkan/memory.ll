; Pointers to local, private and constant memory can be chosen, stored and reinterpreted.
; REQUIRES: vulkan, spirv-tools
; RUN: wavesmith compile %s --target vulkan -o %t.spv && spirv-val --target-env vulkan1.3 %t.spv
; RUN: wavesmith-process run %t.spv --kernel choose --global 4 --local 4 local:16 local:16 'i32[4]' | FileCheck %s --check-prefix=CHOOSE
; RUN: wavesmith-process run %t.spv --kernel pun --global 1 i32:1 'i32[1]' | FileCheck %s --check-prefix=PUN
; RUN: wavesmith-process run %t.spv --kernel generic --global 3 --local 3 'i32[]:1,1,1' | FileCheck %s --check-prefix=GENERIC
; RUN: wavesmith-process run %t.spv --kernel tables --global 1 i32:1 'i32[1]' | FileCheck %s --check-prefix=TABLES
; RUN: wavesmith-process run %t.spv --kernel atomics --global 8 --local 4 'f32[1]' 'i8[4]' 'i64[1]' | FileCheck %s --check-prefix=ATOMICS
target triple = "spirv64-unknown-unknown"

@own = internal addrspace(3) global [4 x i32] undef
@numbers = addrspace(2) constant [3 x i32] [i32 10, i32 20, i32 30]
@places = addrspace(2) constant [2 x ptr addrspace(2)] [ptr addrspace(2) @numbers, ptr addrspace(2) getelementptr (i32, ptr addrspace(2) @numbers, i64 2)]
@counter = addrspace(1) global i32 7

; CHOOSE: i32[]:100,200,300,200
define spir_kernel void @choose(ptr addrspace(3) %first, ptr addrspace(3) %second, ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %a = getelementptr i32, ptr addrspace(3) %first, i64 %id
  %b = getelementptr i32, ptr addrspace(3) %second, i64 %id
  %c = getelementptr i32, ptr addrspace(3) @own, i64 %id
  store i32 100, ptr addrspace(3) %a
  store i32 200, ptr addrspace(3) %b
  store i32 300, ptr addrspace(3) %c
  call spir_func void @_Z7barrierj(i32 1)
  %odd = trunc i64 %id to i1
  %third = icmp eq i64 %id, 2
  %either = select i1 %odd, ptr addrspace(3) %second, ptr addrspace(3) %first
  %any = select i1 %third, ptr addrspace(3) @own, ptr addrspace(3) %either
  %other = xor i64 %id, 3
  %from = getelementptr i32, ptr addrspace(3) %any, i64 %other
  %value = load i32, ptr addrspace(3) %from
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %value, ptr addrspace(1) %to
  ret void
}

; PUN: i32[]:84148994
define spir_kernel void @pun(i32 %offset, ptr addrspace(1) %out) {
  %bytes = alloca i64
  %slot = alloca ptr
  store i64 u0x0807060504030201, ptr %bytes
  store volatile ptr %bytes, ptr %slot
  %base = load volatile ptr, ptr %slot
  %inside = getelementptr i8, ptr %base, i32 %offset
  %word = load i32, ptr %inside, align 1
  store i32 %word, ptr addrspace(1) %out
  ret void
}

; GENERIC: i32[]:2,-21,31
define spir_kernel void @generic(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %private = alloca i32
  %global = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %local = getelementptr i32, ptr addrspace(3) @own, i64 %id
  store i32 20, ptr addrspace(3) %local
  store i32 30, ptr %private
  %a = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  %b = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  %c = addrspacecast ptr %private to ptr addrspace(4)
  %first = icmp eq i64 %id, 0
  %second = icmp eq i64 %id, 1
  %either = select i1 %second, ptr addrspace(4) %b, ptr addrspace(4) %c
  %any = select i1 %first, ptr addrspace(4) %a, ptr addrspace(4) %either
  %old = atomicrmw add ptr addrspace(4) %any, i32 1 monotonic
  %new = load i32, ptr addrspace(4) %any
  %cast = call spir_func ptr addrspace(3) @__to_local(ptr addrspace(4) %any)
  %elsewhere = icmp eq ptr addrspace(3) %cast, null
  %negated = sub i32 0, %new
  %result = select i1 %elsewhere, i32 %new, i32 %negated
  store i32 %result, ptr addrspace(1) %global
  ret void
}

; TABLES: i32[]:37
define spir_kernel void @tables(i32 %index, ptr addrspace(1) %out) {
  %entry = getelementptr ptr addrspace(2), ptr addrspace(2) @places, i32 %index
  %place = load ptr addrspace(2), ptr addrspace(2) %entry
  %number = load i32, ptr addrspace(2) %place
  %count = atomicrmw add ptr addrspace(1) @counter, i32 1 seq_cst
  %sum = add i32 %number, %count
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

; ATOMICS: f32[]:4.0
; ATOMICS: i8[]:0,24,0,0
; ATOMICS: i64[]:34359738368
define spir_kernel void @atomics(ptr addrspace(1) %float, ptr addrspace(1) %bytes, ptr addrspace(1) %long) {
  %byte = getelementptr i8, ptr addrspace(1) %bytes, i64 1
  %a = atomicrmw fadd ptr addrspace(1) %float, float 0.5 monotonic
  %b = atomicrmw add ptr addrspace(1) %byte, i8 3 acq_rel
  %c = atomicrmw add ptr addrspace(1) %long, i64 4294967296 syncscope("device") release
  ret void
}

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func ptr addrspace(3) @__to_local(ptr addrspace(4))
declare spir_func void @_Z7barrierj(i32) convergent
