package dev.nline.mapreduce;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that tasks which use this class may run at the same time in one JVM: neither the class nor
 * its helpers change a static field.
 *
 * <p>On YARN each task has its own JVM. On one machine all tasks share one, so they run one at a
 * time, unless each of the job's own classes has this annotation or the user gives {@code --jobs}.
 * A subclass does not inherit it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface NoSharedState {}
