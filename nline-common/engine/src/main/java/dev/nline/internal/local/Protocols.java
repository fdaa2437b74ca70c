package dev.nline.internal.local;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;

/** Hadoop's protocols have dozens of methods, and some name classes that are not public. */
final class Protocols {
  private Protocols() {}

  /**
   * Implements a protocol by the object's methods of the same signatures. The fallback answers the
   * others.
   */
  static <T> T answeredBy(Object target, Class<T> protocol, Callable<T> fallback) {
    Map<Method, Optional<Method>> answers = new ConcurrentHashMap<>();
    InvocationHandler handler =
        (proxy, method, args) -> {
          try {
            Optional<Method> own = answers.computeIfAbsent(method, asked -> find(target, asked));
            return own.isPresent()
                ? own.get().invoke(target, args)
                : method.invoke(fallback.call(), args);
          } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
          }
        };
    return protocol.cast(
        Proxy.newProxyInstance(protocol.getClassLoader(), new Class<?>[] {protocol}, handler));
  }

  private static Optional<Method> find(Object target, Method asked) {
    try {
      return Optional.of(target.getClass().getMethod(asked.getName(), asked.getParameterTypes()));
    } catch (NoSuchMethodException e) {
      return Optional.empty();
    }
  }
}
