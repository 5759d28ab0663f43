; Halves and bytes are converted, read and stored where they lie, and one instruction shuffles them.
; RUN: llc -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,MIX,SDWA --implicit-check-not=v_lshrrev_b32
; RUN: llc -mcpu=gfx950 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,PACK,SDWA --implicit-check-not=v_lshrrev_b32
; RUN: llc -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,MIX,TRUE16
; RUN: wavesmith check %s --target gfx803
; RUN: wavesmith check %s --target gfx900
; RUN: wavesmith check %s --target gfx950
; RUN: wavesmith check %s --target gfx1030
; RUN: wavesmith check %s --target gfx1100
; RUN: wavesmith check %s --target gfx1200
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: {{^}}narrow:
; MIX: v_cvt_f16_f32
; MIX: v_fma_mixhi_f16 v{{[0-9]+}}, -v{{[0-9]+}}, 1.0, neg(0)
; PACK: v_cvt_pk_f16_f32 v{{[0-9]+}}, v{{[0-9]+}}, -v{{[0-9]+}}
define amdgpu_kernel void @narrow(ptr addrspace(1) %data) {
  %lane = call i32 @index()
  %place = getelementptr <2 x float>, ptr addrspace(1) %data, i32 %lane
  %pair = load <2 x float>, ptr addrspace(1) %place
  %negated = fneg <2 x float> %pair
  %mixed = shufflevector <2 x float> %pair, <2 x float> %negated, <2 x i32> <i32 0, i32 3>
  %halves = fptrunc <2 x float> %mixed to <2 x half>
  store <2 x half> %halves, ptr addrspace(1) %place
  ret void
}

; CHECK-LABEL: {{^}}narrow_to_bfloat:
; MIX: v_perm_b32
; PACK: v_cvt_pk_bf16_f32 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}
; PACK-NOT: v_cvt
define amdgpu_kernel void @narrow_to_bfloat(ptr addrspace(1) %data) {
  %lane = call i32 @index()
  %place = getelementptr <2 x float>, ptr addrspace(1) %data, i32 %lane
  %pair = load <2 x float>, ptr addrspace(1) %place
  %halves = fptrunc <2 x float> %pair to <2 x bfloat>
  store <2 x bfloat> %halves, ptr addrspace(1) %place
  ret void
}

; CHECK-LABEL: {{^}}widen:
; CHECK-NOT: v_cvt_f32_f16
; CHECK: v_fma_mix_f32 [[PRODUCT:v[0-9]+]], {{.*}} op_sel:[0,1,0] op_sel_hi:[1,1,0]
; CHECK: v_fma_mix_f32 {{v[0-9]+}}, [[PRODUCT]], 1.0, -v{{[0-9]+}} op_sel:[0,0,1] op_sel_hi:[0,1,1]
define amdgpu_kernel void @widen(ptr addrspace(1) %data) {
  %lane = call i32 @index()
  %place = getelementptr <4 x half>, ptr addrspace(1) %data, i32 %lane
  %halves = load <4 x half>, ptr addrspace(1) %place
  %wide = fpext <4 x half> %halves to <4 x float>
  %a = extractelement <4 x float> %wide, i32 0
  %b = extractelement <4 x float> %wide, i32 1
  %c = extractelement <4 x float> %wide, i32 3
  %product = fmul float %a, %b
  %difference = fsub float %product, %c
  store float %difference, ptr addrspace(1) %place
  ret void
}

; CHECK-LABEL: {{^}}parts:
; SDWA-DAG: v_cvt_f32_i32_sdwa {{v[0-9]+}}, sext(v{{[0-9]+}}) {{.*}}src0_sel:BYTE_2
; SDWA-DAG: v_add_f16_sdwa {{.*}}src1_sel:WORD_1
; TRUE16-DAG: v_add_f16_e64 {{.*}}.h
; CHECK-DAG: global_store_{{short_d16_hi|d16_hi_b16}}
define amdgpu_kernel void @parts(ptr addrspace(1) %data) {
  %lane = call i32 @index()
  %place = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %lane
  %word = load i32, ptr addrspace(1) %place
  %bytes = bitcast i32 %word to <4 x i8>
  %byte = extractelement <4 x i8> %bytes, i32 2
  %number = sitofp i8 %byte to float
  store float %number, ptr addrspace(1) %place
  %halves = bitcast i32 %word to <2 x half>
  %low = extractelement <2 x half> %halves, i32 0
  %high = extractelement <2 x half> %halves, i32 1
  %sum = fadd half %low, %high
  %second = getelementptr i8, ptr addrspace(1) %place, i32 6
  %third = getelementptr i8, ptr addrspace(1) %place, i32 12
  store half %sum, ptr addrspace(1) %second
  store half %high, ptr addrspace(1) %third
  ret void
}

; CHECK-LABEL: {{^}}interleave:
; CHECK-COUNT-2: v_perm_b32
; CHECK-NOT: v_{{perm|and|or|lshl_or}}_b32
; CHECK: s_endpgm
define amdgpu_kernel void @interleave(ptr addrspace(1) %data) {
  %lane = call i32 @index()
  %place = getelementptr <8 x i8>, ptr addrspace(1) %data, i32 %lane
  %bytes = load <8 x i8>, ptr addrspace(1) %place
  %mixed = shufflevector <8 x i8> %bytes, <8 x i8> zeroinitializer, <8 x i32> <i32 0, i32 4, i32 1, i32 5, i32 7, i32 8, i32 3, i32 6>
  store <8 x i8> %mixed, ptr addrspace(1) %place
  ret void
}

@lds = addrspace(3) global [1024 x <4 x i32>] poison

define internal ptr addrspace(3) @staged(ptr addrspace(1) %from) alwaysinline {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr <4 x i32>, ptr addrspace(3) @lds, i32 %lane
  %all = load <4 x i32>, ptr addrspace(1) %from
  store <4 x i32> %all, ptr addrspace(3) %place
  fence syncscope("workgroup") seq_cst
  ret ptr addrspace(3) %place
}

; The high half comes first, so its load moves down. It must not pass a store.
; TRUE16-LABEL: {{^}}high_first:
; TRUE16: ds_load_u16_d16_hi
; TRUE16-LABEL: {{^}}store_between:
; TRUE16-NOT: d16_hi
; TRUE16: s_endpgm
define amdgpu_kernel void @high_first(ptr addrspace(1) %data) {
  %lane = call i32 @index()
  %own = getelementptr <8 x i16>, ptr addrspace(1) %data, i32 %lane
  %place = call ptr addrspace(3) @staged(ptr addrspace(1) %own)
  %far = getelementptr i8, ptr addrspace(3) %place, i32 10
  %high = load i16, ptr addrspace(3) %far
  %low = load i16, ptr addrspace(3) %place
  %one = insertelement <2 x i16> poison, i16 %low, i32 0
  %both = insertelement <2 x i16> %one, i16 %high, i32 1
  store <2 x i16> %both, ptr addrspace(1) %own
  ret void
}

define amdgpu_kernel void @store_between(ptr addrspace(1) %data) {
  %lane = call i32 @index()
  %own = getelementptr <8 x i16>, ptr addrspace(1) %data, i32 %lane
  %place = call ptr addrspace(3) @staged(ptr addrspace(1) %own)
  %far = getelementptr i8, ptr addrspace(3) %place, i32 10
  %high = load i16, ptr addrspace(3) %far
  store i16 7, ptr addrspace(3) %far
  %low = load i16, ptr addrspace(3) %place
  %one = insertelement <2 x i16> poison, i16 %low, i32 0
  %both = insertelement <2 x i16> %one, i16 %high, i32 1
  store <2 x i16> %both, ptr addrspace(1) %own
  ret void
}

define internal i32 @index() alwaysinline {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = shl i32 %group, 7
  %index = add i32 %first, %lane
  ret i32 %index
}

; PACK-LABEL: {{^}}stored_apart:
; PACK: v_cvt_pk_f16_f32 [[BOTH:v[0-9]+]],
; PACK-DAG: global_store_short {{.*}}[[BOTH]],
; PACK-DAG: global_store_short_d16_hi {{.*}}[[BOTH]],
define amdgpu_kernel void @stored_apart(ptr addrspace(1) %data) {
  %lane = call i32 @index()
  %place = getelementptr <4 x float>, ptr addrspace(1) %data, i32 %lane
  %far = getelementptr i8, ptr addrspace(1) %place, i32 10
  %wide = load <2 x float>, ptr addrspace(1) %place
  %narrow = fptrunc <2 x float> %wide to <2 x half>
  %low = extractelement <2 x half> %narrow, i32 0
  %high = extractelement <2 x half> %narrow, i32 1
  store half %low, ptr addrspace(1) %place
  store half %high, ptr addrspace(1) %far
  ret void
}

; Two halves that are masked alike are packed first.
; CHECK-LABEL: {{^}}masked_alike:
; CHECK: v_cndmask_b32
; CHECK-NOT: v_cndmask_b32
; CHECK: s_endpgm
define amdgpu_kernel void @masked_alike(ptr addrspace(1) %data) {
  %lane = call i32 @index()
  %place = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %lane
  %far = getelementptr i8, ptr addrspace(1) %place, i32 10
  %x = load i16, ptr addrspace(1) %place
  %y = load i16, ptr addrspace(1) %far
  %isInside = icmp ult i32 %lane, 5
  %low = select i1 %isInside, i16 %x, i16 0
  %high = select i1 %isInside, i16 %y, i16 0
  %one = insertelement <2 x i16> poison, i16 %low, i32 0
  %both = insertelement <2 x i16> %one, i16 %high, i32 1
  store <2 x i16> %both, ptr addrspace(1) %place
  ret void
}
