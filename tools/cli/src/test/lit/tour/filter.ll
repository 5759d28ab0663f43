; A kernel with a little of all that image filters do: images, calls, tables, private arrays, switches, wide and narrow
; integers, division and roots, in loops that diverge.
;
; RUN: llc -mcpu=gfx1100 -filetype=obj --output-dir=%t %s %S/compile.ll -mtriple=amdgcn-amd-amdhsa
; RUN: llc -mcpu=gfx900 -filetype=obj %s -o %t/gcn.o
; RUN: llc -mcpu=gfx942 -filetype=obj %s -o %t/cdna.o
; RUN: llc -mcpu=gfx1200 %s -o - | FileCheck %s --check-prefix=CODE
; RUN: wavesmith check %s --kernel filter --target gfx1100 | FileCheck %s
; CODE: image_sample_lz
; CODE: s_swappc_b64
; CHECK: filter: {{.*}}pass

target triple = "amdgcn-amd-amdhsa"

@weights = internal addrspace(4) constant [4 x float] [float 1.0, float 0.5, float 0.25, float 0x3FB99999A0000000]

define internal { float, i32 } @curve(float %x, i32 %mode) noinline {
entry:
  switch i32 %mode, label %done [
    i32 0, label %root
    i32 1, label %ratio
    i32 2, label %clamped
    i32 5, label %clamped
  ]
root:
  %magnitude = call float @llvm.fabs.f32(float %x)
  %rooted = call float @llvm.sqrt.f32(float %magnitude)
  br label %done
ratio:
  %third = fdiv float 1.0, 3.0
  %divided = fdiv float %third, %x
  br label %done
clamped:
  %above = call float @llvm.maxnum.f32(float %x, float 0.0)
  %within = call float @llvm.minnum.f32(float %above, float 1.0)
  br label %done
done:
  %y = phi float [ %x, %entry ], [ %rooted, %root ], [ %divided, %ratio ], [ %within, %clamped ]
  %tenth = udiv i32 %mode, 10
  %first = insertvalue { float, i32 } poison, float %y, 0
  %both = insertvalue { float, i32 } %first, i32 %tenth, 1
  ret { float, i32 } %both
}

define amdgpu_kernel void @filter(ptr addrspace(4) %input, ptr addrspace(4) %output, ptr addrspace(1) %sums,
                                  ptr addrspace(1) readonly %modes, i32 %width)
    !kernel_arg_type !0 !kernel_arg_base_type !0 !kernel_arg_access_qual !1 {
entry:
  %window = alloca [4 x float], addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %window, ptr addrspace(4) align 4 @weights, i64 16, i1 false)
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %isInside = icmp slt i32 %x, %width
  %isLeft = icmp ult i32 %x, 12
  %skips = xor i1 %isInside, true
  %runs = select i1 %skips, i1 false, i1 %isLeft
  br i1 %runs, label %start, label %end
start:
  %source = load <8 x i32>, ptr addrspace(4) %input
  %narrow = load i8, ptr addrspace(1) %modes
  %base = zext i8 %narrow to i32
  %taps = and i32 %x, 3
  br label %tap
tap:
  %i = phi i32 [ 0, %start ], [ %next, %tap ]
  %sum = phi <4 x float> [ zeroinitializer, %start ], [ %added, %tap ]
  %count = phi i64 [ 0, %start ], [ %counted, %tap ]
  %column = add nsw i32 %x, %i
  %u = sitofp i32 %column to float
  %texel = call <4 x float> @llvm.amdgcn.image.sample.lz.2d.v4f32.f32(i32 15, float %u, float 0.0, <8 x i32> %source,
      <4 x i32> <i32 32914, i32 0, i32 0, i32 0>, i1 false, i32 0, i32 0)
  %slot = getelementptr [4 x float], ptr addrspace(5) %window, i32 0, i32 %i
  %weight = load float, ptr addrspace(5) %slot
  %one = insertelement <4 x float> poison, float %weight, i64 0
  %all = shufflevector <4 x float> %one, <4 x float> poison, <4 x i32> zeroinitializer
  %added = call <4 x float> @llvm.fma.v4f32(<4 x float> %texel, <4 x float> %all, <4 x float> %sum)
  %wide = sext i32 %column to i64
  %scaled = mul i64 %wide, 12345678901
  %counted = add i64 %count, %scaled
  %next = add nuw i32 %i, 1
  %again = icmp ule i32 %next, %taps
  br i1 %again, label %tap, label %store
store:
  %red = extractelement <4 x float> %added, i64 0
  %mixed = or i32 %base, %x
  %mode = srem i32 %mixed, 7
  %shaped = call { float, i32 } @curve(float %red, i32 %mode)
  %level = extractvalue { float, i32 } %shaped, 0
  %result = insertelement <4 x float> %added, float %level, i32 %taps
  %target = load <8 x i32>, ptr addrspace(4) %output
  call void @llvm.amdgcn.image.store.2d.v4f32.i32(<4 x float> %result, i32 15, i32 %x, i32 0, <8 x i32> %target, i32 0, i32 0)
  %index = zext i32 %x to i64
  %own = getelementptr inbounds i64, ptr addrspace(1) %sums, i64 %index
  %high = lshr i64 %counted, 3
  store i64 %high, ptr addrspace(1) %own
  br label %end
end:
  ret void
}

; Reads texels from two images by turns, with one call whose descriptor differs by lane, and walks a row of memory.
define amdgpu_kernel void @blend(<8 x i32> %even, <8 x i32> %odd, ptr addrspace(1) %row, ptr addrspace(1) %limits) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = and i32 %x, 1
  %isEven = icmp eq i32 %bit, 0
  %image = select i1 %isEven, <8 x i32> %even, <8 x i32> %odd
  %second = getelementptr inbounds i8, ptr addrspace(1) %limits, i64 4
  %limit = load i32, ptr addrspace(1) %second
  %isEmpty = icmp slt i32 %limit, 1
  br i1 %isEmpty, label %end, label %step
step:
  %i = phi i32 [ 0, %entry ], [ %next, %step ], [ %next, %keep ]
  %texel = call <4 x float> @llvm.amdgcn.image.load.2d.v4f32.i32(i32 15, i32 %x, i32 %i, <8 x i32> %image, i32 0, i32 0)
  %isDark = fcmp olt <4 x float> %texel, splat (float 0.5)
  %negated = fneg <4 x float> %texel
  %chosen = select <4 x i1> %isDark, <4 x float> %negated, <4 x float> %texel
  %alpha = extractelement <4 x i1> %isDark, i64 3
  %flag = zext i1 %alpha to i32
  %isClear = icmp eq i32 %flag, 0
  %next = add nsw i32 %i, 1
  br i1 %isClear, label %step, label %keep
keep:
  %shifted = shl nsw i32 %i, 2
  %masked = and i32 %shifted, 1020
  %spread = mul nsw i32 %i, %limit
  %place = add nsw i32 %masked, %spread
  %index = sext i32 %place to i64
  %slot = getelementptr inbounds <4 x float>, ptr addrspace(1) %row, i64 %index
  %beside = getelementptr inbounds i8, ptr addrspace(1) %slot, i64 65536
  store <4 x float> %chosen, ptr addrspace(1) %beside
  %again = icmp slt i32 %next, %limit
  br i1 %again, label %step, label %end
end:
  ret void
}

; Looks for the first weight below a pixel, and leaves its loop in two ways.
define amdgpu_kernel void @search(ptr addrspace(1) %pixels, ptr addrspace(1) %colours, <3 x i8> %colour) {
entry:
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr float, ptr addrspace(1) %pixels, i32 %x
  %pixel = load float, ptr addrspace(1) %own
  br label %try
try:
  %i = phi i32 [ 0, %entry ], [ %next, %more ]
  %slot = getelementptr float, ptr addrspace(4) @weights, i32 %i
  %weight = load float, ptr addrspace(4) %slot
  %isBelow = fcmp olt float %weight, %pixel
  br i1 %isBelow, label %found, label %more
more:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 4
  br i1 %again, label %try, label %end
found:
  store <3 x i8> %colour, ptr addrspace(1) %colours
  br label %end
end:
  store float %weight, ptr addrspace(1) %own
  ret void
}

!0 = !{!"image2d_t", !"image2d_t", !"ulong*", !"uchar*", !"int"}
!1 = !{!"read_only", !"write_only", !"none", !"none", !"none"}
