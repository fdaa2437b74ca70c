package dev.nline.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.report.Summary;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.servlet.ServletException;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.AuthenticationFilterInitializer;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.client.AuthenticationException;
import org.apache.hadoop.security.authentication.server.AuthenticationToken;
import org.apache.hadoop.security.authentication.server.KerberosAuthenticationHandler;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may use YARN's web pages. Hadoop's own commands log in with Kerberos. A browser has
 * no such login, so the links that the kit prints carry a secret token, which lets it read.
 *
 * <p>No cookie holds that token, since a browser sends a cookie of {@code localhost} to every port
 * there, also to another account's server. When the user follows a link, the browser names the page
 * before it, and the token goes on from that page's address.
 */
public final class OwnerOnlyPages extends KerberosAuthenticationHandler {
  /**
   * The pages that only show something. Another, such as {@code /logLevel}, may change a server.
   */
  private static final Pattern READ_ONLY =
      Pattern.compile(
          "/((cluster|proxy|jobhistory|node|static|logs|ws|conf|jmx|stacks|favicon\\.ico)(/.*)?)?");

  private String secret = "";

  /** Makes the servers that start with these settings use this class, with a new secret. */
  static void configure(Configuration conf) {
    // The namenode has put its own filter here.
    conf.set(Kerberos.WEB_FILTERS, AuthenticationFilterInitializer.class.getName());
    conf.set(Kerberos.WEB_LOGIN + "type", OwnerOnlyPages.class.getName());
    conf.set(Summary.PAGE_TOKEN, UUID.randomUUID().toString().replace("-", ""));
  }

  @Override
  public void init(Properties settings) throws ServletException {
    super.init(settings);
    secret = settings.getProperty(Summary.PAGE_TOKEN.substring(Kerberos.WEB_LOGIN.length()));
  }

  @Override
  public @Nullable AuthenticationToken authenticate(
      HttpServletRequest request, HttpServletResponse response)
      throws IOException, AuthenticationException {
    if (!request.getMethod().equals("GET") || request.getHeader("Authorization") != null) {
      return super.authenticate(request, response);
    }
    if (!READ_ONLY
        .matcher(
            request.getContextPath()
                + request.getServletPath()
                + requireNonNullElse(request.getPathInfo(), ""))
        .matches()) {
      throw new AuthenticationException("The token opens only the pages that change nothing");
    }
    if (!hasSecret(request.getQueryString())) {
      if (!hasSecret(StringUtils.substringAfter(request.getHeader("Referer"), "?"))) {
        throw new AuthenticationException(
            "Open the whole link that nline has printed, with its token, and follow the links from there");
      }
      String query = request.getQueryString() == null ? "" : request.getQueryString() + "&";
      response.sendRedirect(request.getRequestURL() + "?" + query + "token=" + secret);
      return null;
    }
    // By default, a link to another of our servers would name only the host of this page.
    response.setHeader("Referrer-Policy", "no-referrer-when-downgrade");
    String owner = UserGroupInformation.getLoginUser().getShortUserName();
    AuthenticationToken login = new AuthenticationToken(owner, owner, getType());
    login.setExpires(0); // or Hadoop would add a cookie of its own, which allows more than reading
    return login;
  }

  private boolean hasSecret(@Nullable String query) {
    byte[] wanted = ("token=" + secret).getBytes(UTF_8);
    return Stream.of(requireNonNullElse(query, "").split("&"))
        .anyMatch(given -> MessageDigest.isEqual(given.getBytes(UTF_8), wanted));
  }
}
