import ssl

import trustme


def certified(root):
    """A server's context for loopback, from an authority that nobody knows. Its certificate is written to `root`."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(root)
    return tls
