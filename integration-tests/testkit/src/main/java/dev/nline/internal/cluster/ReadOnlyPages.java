package dev.nline.internal.cluster;

import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;
import javax.servlet.Filter;
import javax.servlet.FilterChain;
import javax.servlet.FilterConfig;
import javax.servlet.ServletException;
import javax.servlet.ServletRequest;
import javax.servlet.ServletResponse;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.http.FilterContainer;
import org.apache.hadoop.http.FilterInitializer;

/**
 * Leaves only YARN's status pages open. The other web addresses take any user name on trust, and
 * can start applications and write files.
 */
public final class ReadOnlyPages extends FilterInitializer implements Filter {
  private static final Pattern OPEN =
      Pattern.compile("/(|(cluster|proxy|static)(/[\\w-]+(\\.[\\w-]+)*)*/?)");

  @Override
  public void initFilter(FilterContainer container, Configuration conf) {
    container.addGlobalFilter("read-only", ReadOnlyPages.class.getName(), Map.of());
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (request instanceof HttpServletRequest call
        && call.getMethod().equals("GET")
        && OPEN.matcher(call.getRequestURI()).matches()) {
      chain.doFilter(request, response);
    } else {
      ((HttpServletResponse) response).sendError(HttpServletResponse.SC_FORBIDDEN);
    }
  }

  @Override
  public void init(FilterConfig settings) {}

  @Override
  public void destroy() {}
}
