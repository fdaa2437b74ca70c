package dev.nline.mapreduce;

import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that a mapper can read a split of many small files: it asks {@link Line#file} for a line's
 * file, and never {@code getInputSplit()}. The driver then turns on {@link
 * InputSettings#PACK_FILES}. A subclass does not inherit it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface AcceptsPackedSplits {}
