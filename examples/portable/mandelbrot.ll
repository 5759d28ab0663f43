; ModuleID = 'mandelbrot.cl'
source_filename = "mandelbrot.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64"

; Function Attrs: convergent nofree norecurse nounwind memory(argmem: write)
define spir_kernel void @mandelbrot(i32 noundef %n, i32 noundef %limit, ptr addrspace(1) noalias noundef writeonly align 4 captures(none) %pixels) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  %call.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4
  %conv.i = trunc i64 %call.i to i32
  %call1.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #4
  %conv2.i = trunc i64 %call1.i to i32
  %conv3.i = uitofp i32 %n to float
  %div.i = fdiv float 3.000000e+00, %conv3.i, !fpmath !11
  %conv4.i = uitofp i32 %conv.i to float
  %0 = tail call float @llvm.fmuladd.f32(float %conv4.i, float %div.i, float -2.125000e+00)
  %conv5.i = uitofp i32 %conv2.i to float
  %1 = tail call float @llvm.fmuladd.f32(float %conv5.i, float %div.i, float -1.500000e+00)
  %cmp.i1.not = icmp eq i32 %limit, 0
  br i1 %cmp.i1.not, label %while.end.i, label %land.rhs.i

land.rhs.i:                                       ; preds = %entry, %while.body.i
  %x.0.i4 = phi float [ %add.i, %while.body.i ], [ 0.000000e+00, %entry ]
  %steps.0.i3 = phi i32 [ %inc.i, %while.body.i ], [ 0, %entry ]
  %y.0.i2 = phi float [ %4, %while.body.i ], [ 0.000000e+00, %entry ]
  %mul7.i = fmul float %y.0.i2, %y.0.i2
  %2 = tail call float @llvm.fmuladd.f32(float %x.0.i4, float %x.0.i4, float %mul7.i)
  %cmp8.i = fcmp ugt float %2, 4.000000e+00
  br i1 %cmp8.i, label %while.end.i, label %while.body.i

while.body.i:                                     ; preds = %land.rhs.i
  %neg.i = fneg float %mul7.i
  %3 = tail call float @llvm.fmuladd.f32(float %x.0.i4, float %x.0.i4, float %neg.i)
  %add.i = fadd float %0, %3
  %mul.i = fmul float %x.0.i4, 2.000000e+00
  %4 = tail call float @llvm.fmuladd.f32(float %mul.i, float %y.0.i2, float %1)
  %inc.i = add nuw i32 %steps.0.i3, 1
  %exitcond.not = icmp eq i32 %inc.i, %limit
  br i1 %exitcond.not, label %__clang_ocl_kern_imp_mandelbrot.exit, label %land.rhs.i

while.end.i:                                      ; preds = %land.rhs.i, %entry
  %steps.0.i.lcssa = phi i32 [ 0, %entry ], [ %steps.0.i3, %land.rhs.i ]
  %cmp12.i = icmp eq i32 %steps.0.i.lcssa, %limit
  br i1 %cmp12.i, label %__clang_ocl_kern_imp_mandelbrot.exit, label %cond.false.i

cond.false.i:                                     ; preds = %while.end.i
  %mul14.i = mul i32 %steps.0.i.lcssa, 6
  %call15.i = tail call spir_func i32 @_Z3minjj(i32 noundef %mul14.i, i32 noundef 255) #4
  %shl.i = shl i32 %call15.i, 16
  %mul16.i = mul i32 %steps.0.i.lcssa, 3
  %call17.i = tail call spir_func i32 @_Z3minjj(i32 noundef %mul16.i, i32 noundef 255) #4
  %shl18.i = shl i32 %call17.i, 8
  %or.i = or i32 %shl.i, %shl18.i
  %or19.i = or disjoint i32 %or.i, 64
  br label %__clang_ocl_kern_imp_mandelbrot.exit

__clang_ocl_kern_imp_mandelbrot.exit:             ; preds = %while.body.i, %while.end.i, %cond.false.i
  %cond.i = phi i32 [ %or19.i, %cond.false.i ], [ 0, %while.end.i ], [ 0, %while.body.i ]
  %mul20.i = mul i32 %n, %conv2.i
  %add21.i = add i32 %mul20.i, %conv.i
  %idxprom.i = zext i32 %add21.i to i64
  %arrayidx.i = getelementptr inbounds nuw i32, ptr addrspace(1) %pixels, i64 %idxprom.i
  store i32 %cond.i, ptr addrspace(1) %arrayidx.i, align 4, !tbaa !3, !alias.scope !12
  ret void
}

; Function Attrs: alwaysinline convergent nofree norecurse nounwind memory(argmem: write)
define spir_func void @__clang_ocl_kern_imp_mandelbrot(i32 noundef %n, i32 noundef %limit, ptr addrspace(1) noalias noundef writeonly align 4 captures(none) %pixels) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  %call = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4
  %conv = trunc i64 %call to i32
  %call1 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #4
  %conv2 = trunc i64 %call1 to i32
  %conv3 = uitofp i32 %n to float
  %div = fdiv float 3.000000e+00, %conv3, !fpmath !11
  %conv4 = uitofp i32 %conv to float
  %0 = tail call float @llvm.fmuladd.f32(float %conv4, float %div, float -2.125000e+00)
  %conv5 = uitofp i32 %conv2 to float
  %1 = tail call float @llvm.fmuladd.f32(float %conv5, float %div, float -1.500000e+00)
  %cmp39.not = icmp eq i32 %limit, 0
  br i1 %cmp39.not, label %while.end, label %land.rhs

land.rhs:                                         ; preds = %entry, %while.body
  %x.042 = phi float [ %add, %while.body ], [ 0.000000e+00, %entry ]
  %steps.041 = phi i32 [ %inc, %while.body ], [ 0, %entry ]
  %y.040 = phi float [ %4, %while.body ], [ 0.000000e+00, %entry ]
  %mul7 = fmul float %y.040, %y.040
  %2 = tail call float @llvm.fmuladd.f32(float %x.042, float %x.042, float %mul7)
  %cmp8 = fcmp ugt float %2, 4.000000e+00
  br i1 %cmp8, label %while.end, label %while.body

while.body:                                       ; preds = %land.rhs
  %neg = fneg float %mul7
  %3 = tail call float @llvm.fmuladd.f32(float %x.042, float %x.042, float %neg)
  %add = fadd float %0, %3
  %mul = fmul float %x.042, 2.000000e+00
  %4 = tail call float @llvm.fmuladd.f32(float %mul, float %y.040, float %1)
  %inc = add nuw i32 %steps.041, 1
  %exitcond.not = icmp eq i32 %inc, %limit
  br i1 %exitcond.not, label %cond.end, label %land.rhs

while.end:                                        ; preds = %land.rhs, %entry
  %steps.0.lcssa = phi i32 [ 0, %entry ], [ %steps.041, %land.rhs ]
  %cmp12 = icmp eq i32 %steps.0.lcssa, %limit
  br i1 %cmp12, label %cond.end, label %cond.false

cond.false:                                       ; preds = %while.end
  %mul14 = mul i32 %steps.0.lcssa, 6
  %call15 = tail call spir_func i32 @_Z3minjj(i32 noundef %mul14, i32 noundef 255) #4
  %shl = shl i32 %call15, 16
  %mul16 = mul i32 %steps.0.lcssa, 3
  %call17 = tail call spir_func i32 @_Z3minjj(i32 noundef %mul16, i32 noundef 255) #4
  %shl18 = shl i32 %call17, 8
  %or = or i32 %shl, %shl18
  %or19 = or disjoint i32 %or, 64
  br label %cond.end

cond.end:                                         ; preds = %while.body, %while.end, %cond.false
  %cond = phi i32 [ %or19, %cond.false ], [ 0, %while.end ], [ 0, %while.body ]
  %mul20 = mul i32 %n, %conv2
  %add21 = add i32 %mul20, %conv
  %idxprom = zext i32 %add21 to i64
  %arrayidx = getelementptr inbounds nuw i32, ptr addrspace(1) %pixels, i64 %idxprom
  store i32 %cond, ptr addrspace(1) %arrayidx, align 4, !tbaa !3
  ret void
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #3

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i32 @_Z3minjj(i32 noundef, i32 noundef) local_unnamed_addr #2

attributes #0 = { convergent nofree norecurse nounwind memory(argmem: write) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline convergent nofree norecurse nounwind memory(argmem: write) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nounwind willreturn memory(none) }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C/C++ TBAA"}
!7 = !{i32 0, i32 0, i32 1}
!8 = !{!"none", !"none", !"none"}
!9 = !{!"uint", !"uint", !"uint*"}
!10 = !{!"", !"", !"restrict"}
!11 = !{float 2.500000e+00}
!12 = !{!13}
!13 = distinct !{!13, !14, !"__clang_ocl_kern_imp_mandelbrot: %pixels"}
!14 = distinct !{!14, !"__clang_ocl_kern_imp_mandelbrot"}
