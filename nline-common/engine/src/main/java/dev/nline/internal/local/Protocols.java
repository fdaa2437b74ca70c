package dev.nline.internal.local;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Hadoop's protocols have dozens of methods, and some name classes that are not public. */
final class Protocols {
  private Protocols() {}

  /** Implements a protocol by the object's methods of the same signatures. It has no others. */
  static <T> T answeredBy(Object target, Class<T> protocol) {
    Map<Method, Method> answers = new ConcurrentHashMap<>();
    InvocationHandler handler =
        (proxy, method, args) -> {
          try {
            return answers
                .computeIfAbsent(method, asked -> find(target, asked))
                .invoke(target, args);
          } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
          }
        };
    return protocol.cast(
        Proxy.newProxyInstance(protocol.getClassLoader(), new Class<?>[] {protocol}, handler));
  }

  private static Method find(Object target, Method asked) {
    try {
      return target.getClass().getMethod(asked.getName(), asked.getParameterTypes());
    } catch (NoSuchMethodException e) {
      throw new UnsupportedOperationException("a local job has no " + asked.getName(), e);
    }
  }
}
