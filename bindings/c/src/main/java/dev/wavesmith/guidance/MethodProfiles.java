package dev.wavesmith.guidance;

import com.oracle.graal.pointsto.infrastructure.OriginalMethodProvider;
import dev.wavesmith.training.Profile;
import jdk.graal.compiler.java.LambdaUtils;
import jdk.vm.ci.meta.JavaMethod;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.jspecify.annotations.Nullable;

/** Finds the builder's methods in a profile. Each answer is null for a method that never ran. */
record MethodProfiles(Profile profile) {
    /** The counts of this very bytecode. */
    Profile.@Nullable Method exactly(ResolvedJavaMethod method) {
        return named(method) instanceof Profile.Method found && found.codeLength() == method.getCodeSize()
                ? found
                : null;
    }

    /** For the class of a lambda, which is made at run time and so does not count, the counts of what it calls. */
    Profile.@Nullable Method roughly(ResolvedJavaMethod method) {
        if (LambdaUtils.isLambdaType(method.getDeclaringClass()) && method.hasBytecodes()) {
            for (JavaMethod callee : LambdaUtils.findInvokedMethods(OriginalMethodProvider.getOriginalMethod(method))) {
                if (!callee.getDeclaringClass().getName().startsWith("Ljava/lang/")) {
                    return named(callee);
                }
            }
        }
        return named(method);
    }

    private Profile.@Nullable Method named(JavaMethod method) {
        return profile.find(Profile.key(
                method.getDeclaringClass().getName(),
                method.getName(),
                method.getSignature().toMethodDescriptor()));
    }
}
